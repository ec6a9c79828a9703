/** Returns the first index below `length` for which `isBefore` is false, or `length`. `isBefore` holds for a prefix only. */
export function findPartitionPoint(length: number, isBefore: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >>> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
