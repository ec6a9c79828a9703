// Decides whether a move invalidates a mention.
import { getBaseName, getParentPath, joinPath } from '../../fs/file-system.ts';
import { Directory, File, type Entry } from '../../fs/tree.ts';
import { getLanguage } from '../../languages/registry.ts';
import { mustBeAbsolute } from '../../resolver/rewrite.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { hasUrl, isSiteHostname, type Site } from '../../site/site.ts';
import { getContentType, isAsset } from '../../url/content-types.ts';
import { getRelativeSegments, startsWith, type UrlPath } from '../../url/path.ts';
import {
  getAncestor,
  getNamedSegments,
  listShortNames,
  MentionResolver,
  startsWithDotSegment,
  type BaseMatch,
  type SuffixMatch,
} from '../mentions/mention-resolver.ts';
import type { MentionEffect } from '../mentions/mention-collector.ts';
import type { PathToken } from '../mentions/path-token.ts';
import type { Mention } from '../mentions/search-mentions.ts';
import {
  getComputedSuffix,
  getUrlKey,
  isAppended,
  isDirectoryArgument,
  isHelperArgument,
  isLabel,
  isWholeValue,
} from '../mentions/token-context.ts';
import type { PostMoveTree } from './post-move-tree.ts';
import { retargetUrlPath } from './url-goal.ts';
import type { VacatedRoutes } from './vacated-routes.ts';

/** Code that evaluates to the directory of its own file. */
const OWN_DIRECTORY = /__dir|dirname/i;

/** Whether the text is written as a path to `entry`, and is not a word that happens to equal its name. */
function isWrittenAsPath(token: PathToken, entry: Entry, segmentCount: number, isShortName: boolean): boolean {
  const { segments, form } = token;
  if (entry instanceof Directory) {
    // `image/png` is no path into a directory named `image`.
    const isComplete = segments.length === segmentCount || segments[segmentCount] === '';
    if (!isComplete) return getComputedSuffix(token) !== undefined || segmentCount > 1;
    if (segments.length > 1) return true;
    return form === 'relative' ? isDirectoryArgument(token) : isWholeValue(token);
  }
  if (segments[segmentCount]) return false;
  if (segmentCount > 1 || (!isShortName && entry.name.includes('.'))) return true;
  if (getContentType(segments[0]!)) return true;
  return form === 'relative' ? isHelperArgument(token) : isAppended(token) && isWholeValue(token);
}

export class StaleMentionDetector {
  readonly #workspace: Workspace;
  readonly #postMoveTree: PostMoveTree;
  readonly #vacatedRoutes: VacatedRoutes;
  readonly #resolver: MentionResolver;
  readonly #invalidatedEntries = new Map<SuffixMatch, Entry | undefined>();
  /** The sites that something moves out of or within. */
  readonly #affectedSites: Site[];

  constructor(workspace: Workspace, postMoveTree: PostMoveTree, files: File[], vacatedRoutes: VacatedRoutes) {
    this.#vacatedRoutes = vacatedRoutes;
    this.#workspace = workspace;
    this.#postMoveTree = postMoveTree;
    this.#resolver = new MentionResolver(workspace, files);
    const directories = postMoveTree.batch.moves.map(({ from }) =>
      workspace.tree.getDirectoryNode(getParentPath(from)),
    );
    this.#affectedSites = [...new Set(directories.map((directory) => workspace.sites.getDirectorySite(directory)))];
  }

  /** For a mention of the name of something that moves. */
  getEffect(mention: Mention): MentionEffect {
    const { file, token } = mention;
    if (isLabel(token)) return undefined;
    if (token.form === 'absolute') return this.#isStaleUrl(mention) ? 'stale' : undefined;
    const isAppendedToOwnDirectory = token.form === 'rootRelative' && this.#isAppendedToOwnDirectory(mention);
    if (token.form === 'rootRelative' && !isAppendedToOwnDirectory) {
      const { sites } = this.#workspace;
      const site = getLanguage(file) ? sites.getFileSite(file) : sites.getDirectorySite(file.parent);
      // `/blog/${slug}` reaches whichever route takes a parameter there.
      const isParameter = token.segments.at(-1) === '' && getComputedSuffix(token)?.kind === 'expression';
      if (isParameter && retargetUrlPath(this.#postMoveTree, site, token.segments.with(-1, '_'))?.isChanged) {
        return 'stale';
      }
      const addedPath = token.hasPathScheme && !startsWith(token.segments, site.subpath) ? site.subpath : [];
      const path = [...addedPath, ...token.segments];
      const result = retargetUrlPath(this.#postMoveTree, site, path);
      // The site's root path is also the value of its base path setting, and the prefix of every other path.
      const isRootPath = path.filter(Boolean).length <= site.subpath.length;
      // A prefix of other links must not follow its index page to a URL that is no directory's.
      const breaksPrefix = getUrlKey(token) === 'base' && result?.urlPath?.at(-1) !== '';
      const isLiteral = (!mention.link || token.hasPathScheme) && isWholeValue(token) && !getComputedSuffix(token);
      const isRewritable = isLiteral && !isRootPath && !breaksPrefix;
      if (result?.isChanged && result.urlPath && isRewritable) {
        return { urlPath: result.urlPath.slice(addedPath.length) };
      }
      const isPath = token.segments.length > 1 || token.segments[0]!.includes('.') || isWholeValue(token);
      if (result) return result.isChanged && isPath ? 'stale' : undefined;
    }
    const matches = this.#resolver.findFromBases(mention);
    if (isAppendedToOwnDirectory && OWN_DIRECTORY.test(token.before) && matches[0]?.base === file.parent) {
      return this.getEffectFrom(file, mention);
    }
    // A page's own directory is the base of everything in it.
    const isPage = getContentType(file.name) === 'page' && token.form === 'relative';
    const likelyMatches = isPage ? matches.filter(({ base }) => base === matches[0]!.base) : matches;
    if (likelyMatches.some((match) => this.#isStaleFromBase(file, token, match))) {
      return this.#retargetFromFile(mention, matches[0]!);
    }
    if (getUrlKey(token) && this.#vacatedRoutes.hasSuffix(file, token.segments)) return 'stale';
    const isExplained = matches.length > 0 && token.form !== 'computed' && !isAppended(token);
    return !isExplained && this.#isStaleSuffix(token) ? 'stale' : undefined;
  }

  /** For a mention that is resolved against the directory of `baseFile`, which moves. */
  getEffectFrom(baseFile: File, mention: Mention): MentionEffect {
    const { file, token } = mention;
    const isRelative = token.form === 'relative' || (token.form !== 'absolute' && OWN_DIRECTORY.test(token.before));
    if (!isRelative || isLabel(token)) return undefined;
    const matches = this.#resolver.findFromBase(baseFile.parent, token);
    // A file's own name in it is a caption, such as a licence header's.
    const isStale = (match: BaseMatch) => match.entry !== file && this.#isStaleFromBase(baseFile, token, match);
    return matches.some(isStale) ? this.#retargetFromFile(mention, matches[0]!) : undefined;
  }

  /** A stale mention of an asset is rewritten if the project's framework resolves it against its own file. */
  #retargetFromFile(
    { file, link, token }: Mention,
    { base, entry, segmentCount, isShortName }: BaseMatch,
  ): MentionEffect {
    const isWholePath = !isShortName && segmentCount === token.segments.length && isWholeValue(token);
    if (link || base !== file.parent || !isWholePath || !startsWithDotSegment(token) || !isAsset(entry.name)) {
      return 'stale';
    }
    const { project } = this.#workspace.sites.getDirectorySite(file.parent);
    const owner = project ?? this.#affectedSites.find((site) => site.project?.directory === file.parent)?.project;
    if (!owner?.frameworks.some(({ config }) => config.fileRelativeValueSources?.test(file.name))) return 'stale';
    const { batch } = this.#postMoveTree;
    const directoryPath = getParentPath(batch.getPathAfter(file.path));
    return { relativePath: getRelativeSegments(directoryPath.split('/'), batch.getPathAfter(entry.path).split('/')) };
  }

  /** As in `__DIR__ . '/a.php'`, which is not root-relative. */
  #isAppendedToOwnDirectory({ file, token }: Mention): boolean {
    if (!isAppended(token)) return false;
    if (OWN_DIRECTORY.test(token.before)) return true;
    const { root } = this.#workspace.sites.getDirectorySite(file.parent);
    return file.parent !== root && this.#resolver.findFromBase(file.parent, token).length > 0;
  }

  #isStaleFromBase(file: File, token: PathToken, { base, entry, segmentCount, isShortName }: BaseMatch): boolean {
    if (!isWrittenAsPath(token, entry, segmentCount, isShortName)) return false;
    const { batch } = this.#postMoveTree;
    const basePath =
      base === file.parent ? getParentPath(batch.getPathAfter(file.path)) : batch.getPathAfter(base.path);
    const segments = token.segments.slice(0, segmentCount);
    if (!isShortName) {
      return !this.#postMoveTree.isSuccessor(this.#postMoveTree.getDirectory(basePath).find(segments), entry);
    }
    const [namedPath, newPath] = [joinPath(basePath, segments), batch.getPathAfter(entry.path)];
    const isStillNamed = listShortNames(getBaseName(newPath)).includes(segments.at(-1)!);
    return !isStillNamed || getParentPath(namedPath) !== getParentPath(newPath);
  }

  /** The first entry of `match` whose last `match.depth` segments the move changes. `name` is the last as written. */
  #findInvalidatedEntry(match: SuffixMatch, name: string): Entry | undefined {
    const { batch } = this.#postMoveTree;
    const isInvalidated = (entry: Entry) => {
      const basePath = getAncestor(entry, match.depth)!.path;
      if (!batch.movesPathWithin(basePath, entry.path)) return false;
      const newPath = batch.getPathAfter(entry.path);
      const keepsDirectory =
        getParentPath(newPath) === batch.getPathAfter(basePath) + entry.parent!.path.slice(basePath.length);
      return !keepsDirectory || !listShortNames(getBaseName(newPath)).includes(name);
    };
    if (!this.#invalidatedEntries.has(match)) this.#invalidatedEntries.set(match, match.entries.find(isInvalidated));
    return this.#invalidatedEntries.get(match);
  }

  /** For a mention that no base resolves: its first segments may stand for any directory. */
  #isStaleSuffix(token: PathToken): boolean {
    const segments = getNamedSegments(token);
    const name = segments.at(-1)!;
    const match = this.#resolver.findBySuffix(segments);
    const entry = this.#findInvalidatedEntry(match, name);
    if (!entry) return false;
    const rest = token.segments.slice(token.nameIndex + 1).filter(Boolean);
    const isFileName = entry instanceof File && getContentType(name) !== undefined;
    const namesContent = entry instanceof Directory && rest.length > 0 && entry.find(rest) !== undefined;
    if (match.depth < segments.length) {
      // The unmatched segments may be a URL prefix or a build's output directory, but also another project's path.
      if (segments.includes('node_modules') || !(isFileName || namesContent)) return false;
      return (
        match.depth > 1 ||
        namesContent ||
        (token.form !== 'relative' && match.entries.length === 1 && getContentType(name) !== 'page')
      );
    }
    if (entry instanceof Directory && match.depth === 1 && !namesContent) {
      return token.segments.length > token.nameIndex + 1 && getComputedSuffix(token) !== undefined;
    }
    if (startsWithDotSegment(token) && !isFileName && !namesContent) return false;
    return namesContent || isWrittenAsPath(token, entry, token.nameIndex + 1, entry.name !== name);
  }

  /** A URL names a moved file if it is the file's address, or may be because the site's URL is not known. */
  #isStaleUrl({ token, link }: Mention): boolean {
    const url = URL.parse(token.origin!);
    const isChanged = (site: Site, path: UrlPath) =>
      retargetUrlPath(this.#postMoveTree, site, path)?.isChanged === true;
    const isSelfReference = link !== undefined && mustBeAbsolute(link);
    const isSpecific =
      getContentType(token.segments.at(-1)!) !== undefined && !token.segments.at(-1)!.startsWith('index.');
    for (const site of this.#affectedSites) {
      if (hasUrl(site)) {
        if (url && isSiteHostname(site, url) && isChanged(site, token.segments)) return true;
      } else if (isSelfReference || isSpecific || token.segments.filter(Boolean).length > 1) {
        // Leading segments may be a subpath.
        const maxSubpathLength = isSelfReference
          ? token.nameIndex
          : Math.min(1, token.segments.filter(Boolean).length - 2);
        for (let length = 0; length <= Math.max(0, maxSubpathLength); length++) {
          const path = token.segments.slice(length);
          const result = retargetUrlPath(
            this.#postMoveTree,
            site,
            startsWith(path, site.subpath) ? path : [...site.subpath, ...path],
          );
          if (result?.isChanged) return true;
          if (result) break;
        }
      }
    }
    return this.#isStaleRepositoryUrl(token);
  }

  /** As `https://host/owner/repository/blob/main/docs/a.png`: the workspace's name, then a path from its root. */
  #isStaleRepositoryUrl(token: PathToken): boolean {
    const segments = getNamedSegments(token);
    const match = this.#resolver.findBySuffix(segments);
    const entry = this.#findInvalidatedEntry(match, segments.at(-1)!);
    const root = entry && getAncestor(entry, match.depth);
    const isWorkspaceRoot = root instanceof Directory && root === this.#workspace.sites.getWorkspaceRoot(root);
    return isWorkspaceRoot && entry!.name === segments.at(-1) && segments.slice(0, -match.depth).includes(root.name);
  }
}
