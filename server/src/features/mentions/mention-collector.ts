// Turns the mentions that an operation invalidates into edits where that needs no guess, and lists the others.
import { File, type Entry } from '../../fs/tree.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { LAYER } from '../../text/escapes.ts';
import type { SourceText } from '../../text/source-text.ts';
import type { Span } from '../../text/span.ts';
import { createMinimalEdit, type Edit } from '../../text/splice.ts';
import { formatSegments } from '../../url/format-link.ts';
import type { UrlPath } from '../../url/path.ts';
import { createFileEdits, overlapsEdit, type Change, type FileEdits } from '../edits/change.ts';
import {
  createUnfixableFile,
  createUnfixableReference,
  type UnfixableReference,
} from '../edits/unfixable-references.ts';
import { listShortNames } from './mention-resolver.ts';
import { NameMatcher } from './name-matcher.ts';
import { matchEnd } from './path-token.ts';
import { searchMentions, type Mention, type MentionQuery } from './search-mentions.ts';

/** `undefined`: the mention stays valid. `urlPath`: the root-relative path that it must become. `relativePath`: the segments
 * of the relative one. */
export type MentionEffect = 'stale' | { urlPath: UrlPath } | { relativePath: UrlPath } | undefined;

/** Matches the names of `entries`, the short names of the files among them, and `otherNames`. */
export function createEntryMatcher(entries: Iterable<Entry>, otherNames: Iterable<string>): NameMatcher<string> {
  const names = new Set(otherNames);
  for (const entry of entries) {
    names.add(entry.name);
    if (entry instanceof File) for (const name of listShortNames(entry.name)) names.add(name);
  }
  const matcher = new NameMatcher<string>();
  for (const name of names) matcher.addName(name, name);
  return matcher;
}

/** Characters that need no escape in any language's strings and values. */
const PORTABLE_SEGMENT = /^[\w.~%@+-]*$/;

/** Returns `undefined` if the new path may need an escape, whose syntax is not known. */
function createMentionEdit(text: SourceText, { token }: Mention, effect: MentionEffect & object): Edit | undefined {
  if ('relativePath' in effect) {
    const { relativePath } = effect;
    const path = (relativePath[0] === '..' ? relativePath : ['.', ...relativePath]).join('/');
    const isPortable = relativePath.every((segment) => PORTABLE_SEGMENT.test(segment));
    return isPortable ? createMinimalEdit(text.bytes, token, LAYER.verbatim, path) : undefined;
  }
  const { urlPath } = effect;
  const written = text.slice(token);
  const separator = /^\\*\//.exec(written)?.[0];
  if (separator === undefined) return undefined;
  const writtenSegments = written.split(separator);
  const segments = formatSegments(urlPath, writtenSegments.join('/')).split('/');
  if (!segments.every((segment) => PORTABLE_SEGMENT.test(segment) || writtenSegments.includes(segment))) {
    return undefined;
  }
  return createMinimalEdit(text.bytes, token, LAYER.verbatim, separator + segments.join(separator));
}

const ORIGIN_END = /(?<=((?:https?:)?\/\/[\w.:-]+|https?:))/iy;

/** The link, or the path with its origin. */
function getDisplaySpan({ link, token }: Mention): Span {
  return link ?? { start: token.start - (matchEnd(ORIGIN_END, token.before)?.length ?? 0), end: token.end };
}

export class MentionCollector {
  readonly #workspace: Workspace;
  readonly #plannedEdits: Map<File, Edit[]>;
  readonly #invalidated: { mention: Mention; effect: MentionEffect }[] = [];
  readonly #unreadable: UnfixableReference[] = [];

  /** A mention that one of `plannedEdits` touches is already accounted for. */
  constructor(workspace: Workspace, plannedEdits: FileEdits[]) {
    this.#workspace = workspace;
    this.#plannedEdits = new Map(plannedEdits.map(({ file, edits }) => [file, edits]));
  }

  search(files: Iterable<File>, query: MentionQuery, getEffect: (mention: Mention) => MentionEffect): void {
    const errors = searchMentions(this.#workspace, files, query, (mention) => {
      if (overlapsEdit(this.#plannedEdits.get(mention.file) ?? [], mention.link ?? mention.token)) return;
      const effect = getEffect(mention);
      if (effect) this.#invalidated.push({ mention, effect });
    });
    for (const { file, message } of errors) this.#unreadable.push(createUnfixableFile(file, message, 'unreadable'));
  }

  toChange(): Required<Pick<Change, 'edits' | 'unfixableReferences'>> {
    const edits: FileEdits[] = [];
    const unfixableReferences = [...this.#unreadable];
    for (const [file, group] of Map.groupBy(this.#invalidated, ({ mention }) => mention.file)) {
      const document = { file, text: this.#workspace.getText(file) };
      // One path may hold several of the names that were searched.
      const editsByStart = new Map<number, Edit>();
      for (const { mention, effect } of group) {
        const edit = typeof effect === 'object' && createMentionEdit(document.text, mention, effect);
        if (edit) editsByStart.set(mention.token.start, edit);
      }
      for (const { mention } of group) {
        if (editsByStart.has(mention.token.start)) continue;
        unfixableReferences.push(createUnfixableReference(document, getDisplaySpan(mention), 'mention'));
      }
      edits.push(...createFileEdits(document, [...editsByStart.values()]));
    }
    return { edits, unfixableReferences };
  }
}
