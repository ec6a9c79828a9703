// Searches text files of any type for names, outside the links that the resolver accounts for.
import { BASELINE_FILE_NAME } from '../../../../shared/settings.ts';
import type { File } from '../../fs/tree.ts';
import { LINK_END, LINK_SIZE, LINK_START } from '../../languages/records.ts';
import { getLanguage } from '../../languages/registry.ts';
import type { Link } from '../../resolver/link.ts';
import { ResolutionCache } from '../../resolver/resolution-cache.ts';
import type { Resolution } from '../../resolver/resolution.ts';
import { SourceDocument } from '../../resolver/source-document.ts';
import { StaleSourceError, type Workspace } from '../../resolver/workspace.ts';
import { getContentType } from '../../url/content-types.ts';
import type { NameMatcher } from './name-matcher.ts';
import { readPathToken, type PathToken } from './path-token.ts';

export interface Mention {
  file: File;
  /** The link that holds it, if the resolver could not account for that link. */
  link: Link | undefined;
  token: PathToken;
}

/** As in git, a file is binary if a NUL occurs within this many bytes of its start. */
const BINARY_SAMPLE_SIZE = 8000;
const BINARY_CONTENT_TYPES = new Set(['image', 'font', 'media', 'document']);

/** The content of `file` as UTF-8, valid until the next read. Returns `undefined` if it is not a text file. */
export function readSharedText(workspace: Workspace, file: File): Buffer | undefined {
  const isBinaryType =
    !getLanguage(file) && BINARY_CONTENT_TYPES.has(getContentType(file.name) ?? '') && !/\.vtt$/i.test(file.name);
  if (isBinaryType || file.special || file.name === BASELINE_FILE_NAME) return undefined;
  const { bytes } = workspace.getText(file, 'readShared');
  return getLanguage(file) || !bytes.subarray(0, BINARY_SAMPLE_SIZE).includes(0) ? bytes : undefined;
}

/** Calls `visit` with the text of each of `files`, and returns the errors of those that could not be read. */
export function forEachText(
  workspace: Workspace,
  files: Iterable<File>,
  visit: (file: File, bytes: Buffer) => void,
): StaleSourceError[] {
  const errors: StaleSourceError[] = [];
  for (const file of files) {
    try {
      // The target of a symbolic link is searched under its own path, if it is in the workspace.
      const bytes = file.real === file ? readSharedText(workspace, file) : undefined;
      if (bytes) visit(file, bytes);
    } catch (error) {
      if (!(error instanceof StaleSourceError)) throw error;
      errors.push(error);
    }
  }
  return errors;
}

/** Returns a function that gives the index of the link around an offset, or -1. Its arguments must not decrease. */
export function createLinkCursor({ scan: { links }, linkCount }: SourceDocument): (offset: number) => number {
  const getStart = (index: number) => links[index * LINK_SIZE + LINK_START]!;
  const indexes = new Int32Array(linkCount);
  let isOrdered = true;
  for (let index = 1; index < linkCount; index++) {
    indexes[index] = index;
    isOrdered &&= getStart(index - 1) <= getStart(index);
  }
  if (!isOrdered) indexes.sort((a, b) => getStart(a) - getStart(b));
  let position = 0;
  return (offset) => {
    while (position < linkCount && links[indexes[position]! * LINK_SIZE + LINK_END]! <= offset) position++;
    return position < linkCount && getStart(indexes[position]!) <= offset ? indexes[position]! : -1;
  };
}

const [LESS_THAN, GREATER_THAN, SLASH, BACKSLASH, SPACE] = Buffer.from('<>/\\ ');

/** Whether a name without a dot is a tag's name, or a word in a source's text or in a list such as a `class`. */
function isPlainWord(file: File, bytes: Buffer, start: number, end: number): boolean {
  const previous = bytes[start - 1];
  if (previous === LESS_THAN || (previous === SLASH && bytes[start - 2] === LESS_THAN)) return true;
  if (previous === SLASH || previous === BACKSLASH) return false;
  const isText = previous === GREATER_THAN && (bytes[end] === LESS_THAN || bytes[end] === SPACE);
  const nextLetter = bytes[end] === SPACE ? bytes[end + 1]! | 0x20 : 0;
  return (isText || (nextLetter >= 0x61 && nextLetter <= 0x7a)) && getLanguage(file) !== undefined;
}

export interface MentionQuery {
  /** Its values are the names themselves. */
  matcher: NameMatcher<string>;
  /** Whether a link with this resolution needs no search. */
  isResolved: (resolution: Resolution) => boolean;
}

/** Calls `onMention` for each occurrence of a name in `files`. Returns the errors of the files that could not be read. */
export function searchMentions(
  workspace: Workspace,
  files: Iterable<File>,
  { matcher, isResolved }: MentionQuery,
  onMention: (mention: Mention) => void,
): StaleSourceError[] {
  if (matcher.isEmpty) return [];
  const resolutions = new ResolutionCache(() => undefined);
  return forEachText(workspace, files, (file, sharedBytes) => {
    // Parallel arrays, because most matches are in links and are dropped.
    const offsets: number[] = [];
    const matchedNames: string[][] = [];
    matcher.findMatches(sharedBytes, (start, end, names) => {
      if (!names[0]!.includes('.') && isPlainWord(file, sharedBytes, start, end)) return;
      offsets.push(start, end);
      matchedNames.push(names);
    });
    if (offsets.length === 0) return;
    const document = getLanguage(file) && new SourceDocument(workspace, file);
    if (document) resolutions.enterDocument(document);
    const findLinkIndex = document && createLinkCursor(document);
    let bytes: Buffer | undefined;
    for (let index = 0; index < matchedNames.length; index++) {
      const start = offsets[2 * index]!;
      const linkIndex = findLinkIndex?.(start) ?? -1;
      if (linkIndex >= 0 && isResolved(resolutions.getEntry(linkIndex).resolution)) continue;
      const [end, names] = [offsets[2 * index + 1]!, matchedNames[index]!];
      // Scanning and resolving may have read other files into the shared buffer.
      bytes ??= workspace.getText(file).bytes;
      const writtenName = bytes.toString('utf8', start, end);
      // In another letter case, only a name with an extension is still likely to mean the file.
      const isRespelled = (name: string) => name.includes('.') || name.length !== writtenName.length;
      for (const name of names.includes(writtenName) ? [writtenName] : names.filter(isRespelled)) {
        const token = readPathToken(bytes, start, end, name);
        // In a regular expression, the slashes may be delimiters, so the base is not known.
        if (writtenName.includes('\\.')) {
          Object.assign(token, { form: 'computed', end, segments: token.segments.slice(0, token.nameIndex + 1) });
        }
        onMention({
          file,
          link: linkIndex < 0 ? undefined : document!.getLink(linkIndex),
          token,
        });
      }
    }
  });
}
