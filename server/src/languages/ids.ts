// Reads the ids of a scan. An id is identified by its index, in source order.
import { ID_END, ID_SIZE, ID_START } from './records.ts';
import type { Scan } from './scan.ts';
import type { Span } from '../text/span.ts';

export const countIds = (scan: Scan): number => scan.ids.length / ID_SIZE;
export const listIdIndices = (scan: Scan): number[] => Array.from({ length: countIds(scan) }, (_, index) => index);
export const getIdName = (scan: Scan, index: number): number => scan.ids[index * ID_SIZE]! >> 1;
export const isAnchorName = (scan: Scan, index: number): boolean => (scan.ids[index * ID_SIZE]! & 1) === 1;

export const getIdSpan = ({ ids }: Scan, index: number): Span => ({
  start: ids[index * ID_SIZE + ID_START]!,
  end: ids[index * ID_SIZE + ID_END]!,
});

function findSlot(scan: Scan, lookup: Int32Array, name: number): number {
  const mask = lookup.length - 1;
  let slot = (Math.imul(name, 0x9e3779b1) >>> 8) & mask;
  while (lookup[slot] !== 0 && getIdName(scan, lookup[slot]! - 1) !== name) slot = (slot + 1) & mask;
  return slot;
}

function buildLookup(scan: Scan): Int32Array {
  const count = countIds(scan);
  const lookup = new Int32Array(2 << (32 - Math.clz32(count)));
  for (let index = 0; index < count; index++) {
    const slot = findSlot(scan, lookup, getIdName(scan, index));
    const first = lookup[slot]! - 1;
    if (first < 0 || (isAnchorName(scan, first) && !isAnchorName(scan, index))) lookup[slot] = index + 1;
  }
  return lookup;
}

/** The first id with this interned name, else the first `<a name>`, else -1. */
export function findId(scan: Scan, name: number): number {
  const lookup = (scan.idLookup ??= buildLookup(scan));
  return lookup[findSlot(scan, lookup, name)]! - 1;
}

export function haveSameIds(a: Scan, b: Scan): boolean {
  return (
    a.ids.length === b.ids.length && a.ids.every((value, index) => index % ID_SIZE !== 0 || value === b.ids[index])
  );
}
