// Parses git's index file, versions 2 to 4: https://git-scm.com/docs/gitformat-index

export type IndexEntryKind =
  | 'file'
  /** Recorded by `git add --intent-to-add`: tracked, but not staged. */
  | 'intent-to-add'
  /** Has the skip-worktree bit, so a sparse checkout omits it. */
  | 'skip-worktree'
  /** A directory that a sparse index stores as one entry, without its contents. */
  | 'sparse-directory'
  | 'submodule';

export interface IndexEntry {
  /** Relative to the work tree, with no trailing slash. */
  path: string;
  kind: IndexEntryKind;
}

interface IndexFile {
  entries: IndexEntry[];
  /** The data of the `link` extension, which a split index has. */
  link: Buffer | undefined;
}

const HEADER_SIZE = 12;
const MODE_OFFSET = 24;
const STAT_DATA_SIZE = 40;
const EXTENSION_HEADER_SIZE = 8;
const HAS_EXTENDED_FLAGS = 0x4000;
const SKIP_WORKTREE = 0x4000;
const INTENT_TO_ADD = 0x2000;
const OBJECT_TYPE_MASK = 0o170000;
const DIRECTORY_TYPE = 0o040000;
const GITLINK_TYPE = 0o160000;

function getEntryKind(mode: number, extendedFlags: number): IndexEntryKind {
  if ((mode & OBJECT_TYPE_MASK) === DIRECTORY_TYPE) return 'sparse-directory';
  if ((mode & OBJECT_TYPE_MASK) === GITLINK_TYPE) return 'submodule';
  if (extendedFlags & SKIP_WORKTREE) return 'skip-worktree';
  return extendedFlags & INTENT_TO_ADD ? 'intent-to-add' : 'file';
}

function parseIndexFile(bytes: Buffer, hashSize: number): IndexFile {
  if (bytes.toString('latin1', 0, 4) !== 'DIRC') throw new Error('the signature is not "DIRC"');
  const version = bytes.readUInt32BE(4);
  if (version < 2 || version > 4) throw new Error(`version ${version} is not supported`);

  const entries: IndexEntry[] = [];
  let offset = HEADER_SIZE;
  let pathBytes = bytes.subarray(0, 0);
  for (let remainingCount = bytes.readUInt32BE(8); remainingCount > 0; remainingCount--) {
    const entryOffset = offset;
    offset += STAT_DATA_SIZE + hashSize;
    const hasExtendedFlags = bytes.readUInt16BE(offset) & HAS_EXTENDED_FLAGS;
    const extendedFlags = hasExtendedFlags ? bytes.readUInt16BE(offset + 2) : 0;
    offset += hasExtendedFlags ? 4 : 2;

    // Version 4 stores how many bytes to drop from the previous path, as a variable-length integer, then a suffix.
    let droppedLength = -1;
    for (let byte = version === 4 ? 0x80 : 0; byte & 0x80;) {
      byte = bytes.readUInt8(offset++);
      droppedLength = (droppedLength + 1) * 0x80 + (byte & 0x7f);
    }
    const end = bytes.indexOf(0, offset);
    if (end < 0) throw new Error(`the path at offset ${offset} is not terminated`);
    let path: string;
    if (version === 4) {
      const prefix = pathBytes.subarray(0, Math.max(0, pathBytes.length - droppedLength));
      pathBytes = Buffer.concat([prefix, bytes.subarray(offset, end)]);
      path = pathBytes.toString();
      offset = end + 1;
    } else {
      path = bytes.toString('utf8', offset, end);
      offset = entryOffset + ((end - entryOffset + 8) & ~7);
    }
    const kind = getEntryKind(bytes.readUInt32BE(entryOffset + MODE_OFFSET), extendedFlags);
    entries.push({ path: kind === 'sparse-directory' ? path.slice(0, -1) : path, kind });
  }

  let link: Buffer | undefined;
  while (offset < bytes.length - hashSize) {
    const signature = bytes.toString('latin1', offset, offset + 4);
    const dataOffset = offset + EXTENSION_HEADER_SIZE;
    offset = dataOffset + bytes.readUInt32BE(offset + 4);
    if (signature === 'link') link = bytes.subarray(dataOffset, offset);
    else if (!/^[A-Z]|^sdir$/.test(signature)) throw new Error(`the extension "${signature}" is not supported`);
  }
  if (offset !== bytes.length - hashSize) throw new Error('the file is truncated');
  return { entries, link };
}

/** Decodes the EWAH bitmap at `offset` to the positions of its set bits, of which at most `bitCount` can exist. */
function parseBitmap(bytes: Buffer, offset: number, bitCount: number): { positions: number[]; end: number } {
  const wordsEnd = offset + 8 + 8 * bytes.readUInt32BE(offset + 4);
  const positions: number[] = [];
  let position = 0;
  for (let wordOffset = offset + 8; wordOffset < wordsEnd;) {
    // A marker word holds a repeated bit, the length of its run in words, and the count of literal words that follow.
    const marker = bytes.readBigUInt64BE(wordOffset);
    wordOffset += 8;
    const runEnd = position + 64 * Number((marker >> 1n) & 0xffffffffn);
    if (marker & 1n) while (position < Math.min(runEnd, bitCount)) positions.push(position++);
    position = runEnd;
    for (let literalCount = Number(marker >> 33n); literalCount > 0; literalCount--, wordOffset += 8, position += 64) {
      for (let word = bytes.readBigUInt64BE(wordOffset), bit = 0; word > 0n; word >>= 1n, bit++) {
        if (word & 1n) positions.push(position + bit);
      }
    }
  }
  return { positions, end: wordsEnd + 4 };
}

/**
 * Returns the entries of the index file `bytes`, merged with those of its shared index if it is split. `hashSize` is 20
 * for SHA-1 and 32 for SHA-256. Throws if either file is corrupt or uses a mandatory extension that is not known.
 */
export function parseIndex(bytes: Buffer, hashSize: number, readSharedIndex: (name: string) => Buffer): IndexEntry[] {
  const { entries, link } = parseIndexFile(bytes, hashSize);
  if (!link || link.subarray(0, hashSize).every((byte) => byte === 0)) return entries;

  const sharedName = `sharedindex.${link.toString('hex', 0, hashSize)}`;
  const shared = parseIndexFile(readSharedIndex(sharedName), hashSize).entries;
  if (link.length === hashSize) return [...shared, ...entries];
  const deletions = parseBitmap(link, hashSize, shared.length);
  const replacements = parseBitmap(link, deletions.end, shared.length).positions;
  // The first entries of a split index replace shared ones, in order, and omit their paths.
  for (const [index, position] of replacements.entries()) shared[position]!.kind = entries[index]!.kind;
  const deleted = new Set(deletions.positions);
  return [...shared.filter((_, position) => !deleted.has(position)), ...entries.slice(replacements.length)];
}
