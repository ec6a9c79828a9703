// Files that are in a site's root, but that its provider does not deploy.
import type { Ignore } from 'ignore';
import { Directory, type Entry } from '../fs/tree.ts';
import { loadGitignore } from '../libraries.ts';
import type { Site } from './site.ts';

const matchers = new WeakMap<string[], Ignore>();

export function isUnpublished({ hosting: { unpublished } }: Site, entry: Entry): boolean {
  if (!unpublished || entry === unpublished.directory || !unpublished.directory.contains(entry)) return false;
  const { directory, patterns } = unpublished;
  if (!matchers.has(patterns)) {
    matchers.set(patterns, loadGitignore()({ ignorecase: false, allowRelativePaths: true }).add(patterns));
  }
  return matchers
    .get(patterns)!
    .ignores(directory.getSegmentsTo(entry).join('/') + (entry instanceof Directory ? '/' : ''));
}
