// Inference reads a fixed sample of a directory's sources, so its cost is bounded and its result does not depend on
// which files are checked.
import { SLASH } from '../text/ascii.ts';
import { LINK_BITS, LINK_PATH, LINK_SIZE, ROLE_MASK, WRITING_MASK } from '../languages/records.ts';
import { ROLE_LIST, type Role } from '../languages/roles.ts';
import type { Scan } from '../languages/scan.ts';
import type { StringTable } from '../text/string-table.ts';
import type { Reference } from '../url/reference.ts';
import { File, Directory, type Entry, type FileTree } from '../fs/tree.ts';
import { getLanguage } from '../languages/registry.ts';

/** The part of the index that inference reads. */
export interface ScanIndex {
  readonly tree: FileTree;
  readonly strings: StringTable;
  getScan(file: File): Scan;
  getReference(path: number): Reference;
}

const SAMPLED_SOURCES = 12;
const SAMPLED_SUBDIRECTORIES = 8;

function getSampleRank(file: File): number {
  if (file.name.startsWith('index.')) return 0;
  return getLanguage(file)!.isStylesheet ? 2 : 1;
}

/** Returns the index page, then other markup, then stylesheets, each in the order of the listing. */
export const sampleSources = (directory: Directory, size = SAMPLED_SOURCES): File[] =>
  directory.tree.queries.get(selectSample, directory).slice(0, size);

function selectSample(directory: Directory): File[] {
  const ranks: File[][] = [[], [], []];
  for (const entry of directory.entries.values()) {
    if (!(entry instanceof File)) continue;
    const language = getLanguage(entry);
    // Markdown's root-relative links may start at the repository, so they say nothing about a site's root.
    if (!language || language.isMarkdown || language.isSourceByContent || language.isImage) continue;
    const group = ranks[getSampleRank(entry)]!;
    if (group.length < SAMPLED_SOURCES) group.push(entry);
  }
  return ranks.flat().slice(0, SAMPLED_SOURCES);
}

/** Returns one source from each of the first subdirectories, searching up to `depth` levels down. */
export function sampleSubdirectories(
  directory: Directory,
  depth: number,
  isSkipped?: (directory: Directory) => boolean,
): File[] {
  const sample: File[] = [];
  for (const entry of directory.entries.values()) {
    if (sample.length === SAMPLED_SUBDIRECTORIES) break;
    if (isSampled(entry, directory) && !isSkipped?.(entry)) sample.push(...findFirstSource(entry, depth));
  }
  return sample;
}

const isSampled = (entry: Entry, parent: Directory): entry is Directory =>
  entry instanceof Directory && entry.parent === parent && !/^\.|^node_modules$/.test(entry.name);

function findFirstSource(directory: Directory, depth: number): File[] {
  const own = sampleSources(directory, 1);
  const next = own.length === 0 && depth > 1 && directory.entries.values().find((entry) => isSampled(entry, directory));
  return next ? findFirstSource(next, depth - 1) : own;
}

/** Returns the path ids of the scan's literal links that pass `test`. */
export function filterPathIds({ links }: Scan, test: (path: number, role: Role) => boolean): number[] {
  const paths: number[] = [];
  for (let at = 0; at < links.length; at += LINK_SIZE) {
    const path = links[at + LINK_PATH]!;
    const bits = links[at + LINK_BITS]!;
    if (!(bits & WRITING_MASK) && test(path, ROLE_LIST[bits & ROLE_MASK]!)) paths.push(path);
  }
  return paths;
}

export const isRootRelative = (strings: StringTable, path: number): boolean =>
  strings.getByte(path, 0) === SLASH && strings.getByte(path, 1) !== SLASH;
