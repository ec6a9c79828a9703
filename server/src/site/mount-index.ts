// Selects the mounts that are relevant to a URL path, so that a site with hundreds of them does not try each for each link.
import { Directory, type Entry } from '../fs/tree.ts';
import type { Query } from '../query/query-cache.ts';
import { startsWith, type UrlPath } from '../url/path.ts';
import type { Mount } from './site.ts';

/** Up to this many mounts are all tried. */
const MAX_UNINDEXED_MOUNT_COUNT = 16;

/** The mounts that have one path, each with its entry at that path. */
interface TrieNode {
  members: { mountIndex: number; entry: Entry }[];
  /** By the stem of the next segment. Listed on first use. */
  children: Query<Map<string, TrieNode>>;
}

interface MountIndex {
  nodesByPrefix: Map<string, TrieNode>;
  mountsByDirectory: Map<Directory, Mount>;
}

const indexes = new WeakMap<Mount[], MountIndex>();

/** Equal for the names that a lookup or a heuristic relates: case variants, clean URLs, and sources of built files. */
const getStem = (name: string) =>
  name
    .normalize('NFC')
    .toLowerCase()
    .replace(/^_|(?<=.)\..*/gs, '');

function createNode(members: TrieNode['members'], root: Directory): TrieNode {
  const listChildren = () => {
    const children = members.flatMap(({ mountIndex, entry }) =>
      entry instanceof Directory
        ? Array.from(entry.entries, ([name, child]) => ({ mountIndex, entry: child, name }))
        : [],
    );
    const groups = Map.groupBy(children, ({ name }) => getStem(name));
    return new Map(groups.entries().map(([stem, group]) => [stem, createNode(group, root)]));
  };
  return { members, children: root.tree.queries.createQuery(listChildren) };
}

function getMountIndex(mounts: Mount[]): MountIndex {
  let index = indexes.get(mounts);
  if (!index) {
    const members = mounts.map(({ directory }, mountIndex) => ({ mountIndex, entry: directory }));
    const groups = Map.groupBy(members, ({ mountIndex }) => mounts[mountIndex]!.prefix.join('/'));
    index = {
      nodesByPrefix: new Map(groups.entries().map(([prefix, group]) => [prefix, createNode(group, group[0]!.entry)])),
      mountsByDirectory: new Map(mounts.toReversed().map((mount) => [mount.directory, mount])),
    };
    indexes.set(mounts, index);
  }
  return index;
}

function selectMountIndexes(mounts: Mount[], urlPath: UrlPath): number[] {
  const { nodesByPrefix } = getMountIndex(mounts);
  const selected = new Set<number>();
  for (let prefixLength = 0; prefixLength <= urlPath.length; prefixLength++) {
    let node = nodesByPrefix.get(urlPath.slice(0, prefixLength).join('/'));
    for (let depth = prefixLength; node && node.members.length > MAX_UNINDEXED_MOUNT_COUNT && urlPath[depth]; depth++) {
      selected.add(node.members[0]!.mountIndex);
      node = node.children.get().get(getStem(urlPath[depth]!));
    }
    for (const { mountIndex } of node?.members ?? []) selected.add(mountIndex);
  }
  return [...selected].sort((a, b) => a - b);
}

/**
 * Returns, in order, the `mounts` whose prefix `urlPath` starts with. Of many mounts that have the same part of the
 * path and lack the next segment, only the first is returned.
 */
export function selectMounts(mounts: Mount[], urlPath: UrlPath): Mount[] {
  const candidates =
    mounts.length <= MAX_UNINDEXED_MOUNT_COUNT
      ? mounts
      : mounts[0]!.directory.tree.queries
          .isolate(() => selectMountIndexes(mounts, urlPath))
          .map((index) => mounts[index]!);
  return candidates.filter(({ prefix }) => startsWith(urlPath, prefix));
}

/** Returns the first of `mounts` whose directory is the innermost one that contains `directory`. */
export function findInnermostMount(mounts: Mount[], directory: Directory): Mount | undefined {
  const { mountsByDirectory } = getMountIndex(mounts);
  for (let ancestor: Directory | undefined = directory; ancestor; ancestor = ancestor.parent) {
    const mount = mountsByDirectory.get(ancestor);
    if (mount) return mount;
  }
  return undefined;
}

/** Whether one of `mounts` has the parent directory of `urlPath`. */
export const hasParentDirectory = (mounts: Mount[], urlPath: UrlPath): boolean =>
  selectMounts(mounts, urlPath).some(
    ({ prefix, directory }) => directory.find(urlPath.slice(prefix.length, -1)) instanceof Directory,
  );
