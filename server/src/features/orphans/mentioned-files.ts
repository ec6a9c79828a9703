// Finds which of some files are mentioned: by name, without an extension, or through a computed path or a glob.
import { Directory, File, type Entry } from '../../fs/tree.ts';
import type { StaleSourceError, Workspace } from '../../resolver/workspace.ts';
import { getExtension } from '../../text/file-extension.ts';
import { getContentType } from '../../url/content-types.ts';
import { createEntryMatcher } from '../mentions/mention-collector.ts';
import {
  getNamedSegments,
  listShortNames,
  MentionResolver,
  startsWithDotSegment,
  type SuffixMatch,
} from '../mentions/mention-resolver.ts';
import type { NameMatcher } from '../mentions/name-matcher.ts';
import { endsWith } from '../mentions/path-token.ts';
import { searchMentions, type Mention } from '../mentions/search-mentions.ts';
import {
  getComputedSuffix,
  isDirectoryArgument,
  isHelperArgument,
  isLabel,
  isWholeString,
  isWholeValue,
  type ComputedSuffix,
} from '../mentions/token-context.ts';

/** The globs in these select files for a tool, and put no file to use. */
const FILTER_FILE_NAME =
  /^(?:[jt]sconfig.*\.json|\.\w*ignore|\.gitattributes|\.editorconfig|_headers|CODEOWNERS|hreflens\.json)$/;
/** A directory that documentation names is described, not read. */
const PROSE_FILE_NAME = /^(?:readme|changelog|contributing|history|news|todo)\b/i;
/** Code or a wildcard that supplies a file's name, before its extension. */
const COMPUTED_STEM = /(?<=[*}>]|%\d*[sd]|[+.~]\s*["'`])/y;
/** A path before a computed stem names its own directory. */
const NAMED_DIRECTORY = /(?<=[\w)}>]\/[^/]{0,80})/y;
const RECURSIVE_GLOB = /(?<=(?:^|["'`\s]|\.\/)\*\*\/\*)/y;

const PLAIN_DIRECTORY: ComputedSuffix = { kind: 'glob', extensions: [] };

class MentionedFileRemover {
  readonly #workspace: Workspace;
  readonly #candidates: Set<File>;
  readonly #resolver: MentionResolver;
  /** The candidates at any depth under each directory. */
  readonly #candidatesByAncestor = new Map<Directory, File[]>();
  /** What was already applied to a directory or a suffix match, so that a repeated mention costs constant time. */
  readonly #appliedKeys = new Map<Directory | SuffixMatch, Set<string>>();

  constructor(workspace: Workspace, candidates: Set<File>, files: File[]) {
    this.#workspace = workspace;
    this.#candidates = candidates;
    this.#resolver = new MentionResolver(workspace, files);
    for (const file of candidates) {
      for (const directory of file.parent.getAncestors()) {
        if (!this.#candidatesByAncestor.has(directory)) this.#candidatesByAncestor.set(directory, []);
        this.#candidatesByAncestor.get(directory)!.push(file);
        if (directory === workspace.sites.getWorkspaceRoot(directory)) break;
      }
    }
  }

  createMatcher(): NameMatcher<string> {
    const names = new Set(this.#candidatesByAncestor.keys().map(({ name }) => name));
    for (const { name } of this.#candidates) {
      for (const other of [name, ...listShortNames(name), `.${getExtension(name)}`]) names.add(other);
    }
    return createEntryMatcher([], names);
  }

  applyMention(mention: Mention): void {
    const { file, token } = mention;
    const name = token.segments[token.nameIndex]!;
    if (name.startsWith('.') && getContentType(`a${name}`)) return this.#applyComputedStem(mention, name.slice(1));
    const isFileName = getContentType(name) !== undefined;
    const isPath = token.segments.length > 1 || (token.form !== 'relative' && isWholeValue(token));
    // The key of an object is not a file's name.
    const isValue = () => isWholeValue(token) && !isLabel(token) && !/^["']\s*:/.test(token.after);
    if (!isFileName && !isPath && !isValue() && !isHelperArgument(token) && !isDirectoryArgument(token)) return;

    const suffix = FILTER_FILE_NAME.test(file.name) ? undefined : this.#getDirectorySuffix(mention);
    const remove = (entry: Entry) => {
      if (entry instanceof Directory) {
        if (suffix) this.#removeDirectory(entry, suffix);
      } else if (entry !== file) this.#candidates.delete(entry);
    };
    const baseMatches = this.#resolver.findFromBases(mention);
    for (const { entry, segmentCount } of baseMatches) if (segmentCount === token.nameIndex + 1) remove(entry);
    if (baseMatches.length > 0 && startsWithDotSegment(token) && (mention.link || !isFileName)) return;

    const segments = getNamedSegments(token);
    const match = this.#resolver.findBySuffix(segments);
    const isAsset = isFileName && getContentType(name) !== 'page';
    const isPartialMatch = match.depth < segments.length || token.form === 'absolute';
    const mayHavePrefix = suffix !== undefined && suffix !== PLAIN_DIRECTORY && token.form !== 'absolute';
    if (isPartialMatch && match.depth === 1 && !isAsset && !mayHavePrefix) return;
    const key = JSON.stringify([suffix, file.name === name && file.path]);
    if (this.#markApplied(match, key)) match.entries.forEach(remove);
  }

  /** How the mention uses its last directory, if the matched name is that. */
  #getDirectorySuffix({ file, token }: Mention): ComputedSuffix | undefined {
    const remainingCount = token.segments.length - token.nameIndex - 1;
    const suffix = remainingCount > 1 ? undefined : getComputedSuffix(token);
    if (suffix || PROSE_FILE_NAME.test(file.name)) return suffix;
    if (remainingCount > 1 || (remainingCount === 1 && token.segments.at(-1) !== '')) return undefined;
    return isDirectoryArgument(token) ||
      (token.segments.length > 1 && isWholeValue(token)) ||
      (token.form !== 'relative' && isWholeString(token))
      ? PLAIN_DIRECTORY
      : undefined;
  }

  /** For `name + '.png'` and `*.png`, which name no directory: the file's own is the likely one. */
  #applyComputedStem({ file, token }: Mention, extension: string): void {
    if (FILTER_FILE_NAME.test(file.name) || token.nameIndex > 0 || !endsWith(COMPUTED_STEM, token.before)) return;
    const isRecursive = endsWith(RECURSIVE_GLOB, token.before);
    if (!isRecursive && endsWith(NAMED_DIRECTORY, token.before)) return;
    const isNamed = (candidate: File) =>
      getExtension(candidate.name) === extension && (isRecursive || candidate.parent === file.parent);
    this.#removeCandidates(file.parent, `${extension} ${isRecursive}`, isNamed);
  }

  #removeDirectory(directory: Directory, suffix: ComputedSuffix): void {
    const { kind, extensions } = suffix;
    const isConfiguredDirectory = () => {
      const { mounts, aliases } = this.#workspace.sites.getDirectorySite(directory);
      return mounts.some((mount) => mount.directory === directory) || aliases.some(([, other]) => other === directory);
    };
    // Configuration names a directory in order to publish it or to give it an alias, which uses none of its files.
    if (suffix === PLAIN_DIRECTORY && isConfiguredDirectory()) return;
    this.#removeCandidates(directory, JSON.stringify(suffix), (file) => {
      if (file.parent === directory && kind !== 'recursiveGlob') return true;
      return kind !== 'glob' && (extensions.length === 0 || extensions.includes(getExtension(file.name)));
    });
  }

  #removeCandidates(directory: Directory, key: string, isNamed: (file: File) => boolean): void {
    if (!this.#markApplied(directory, key)) return;
    for (const file of this.#candidatesByAncestor.get(directory) ?? []) {
      if (isNamed(file)) this.#candidates.delete(file);
    }
  }

  /** Returns whether `key` is new for `subject`. */
  #markApplied(subject: Directory | SuffixMatch, key: string): boolean {
    if (!this.#appliedKeys.has(subject)) this.#appliedKeys.set(subject, new Set());
    const keys = this.#appliedKeys.get(subject)!;
    return keys.size < keys.add(key).size;
  }
}

/** Deletes from `candidates` what `files` mention. Returns the errors of the files that could not be read. */
export function removeMentionedFiles(workspace: Workspace, candidates: Set<File>, files: File[]): StaleSourceError[] {
  const remover = new MentionedFileRemover(workspace, candidates, files);
  return searchMentions(
    workspace,
    files,
    { matcher: remover.createMatcher(), isResolved: ({ target }) => target !== undefined },
    (mention) => remover.applyMention(mention),
  );
}
