// The heuristics that make a link to a missing file `unchecked`, in order of precedence. Each must be narrow: whatever it
// matches needlessly is a missed break.
import type { Directory } from '../../fs/tree.ts';
import { getContentType } from '../../url/content-types.ts';
import type { UrlPath } from '../../url/path.ts';
import type { Link } from '../link.ts';
import type { UncheckedReason } from '../reasons.ts';
import type { LookupKind } from '../resolution.ts';
import { explainBuildOutput } from './build-output.ts';
import { explainCopiedFile } from './copied-files.ts';
import {
  explainAbsentSubmodule,
  explainIgnoredPath,
  explainSparseCheckout,
  explainSparseProject,
  wasDeleted,
} from './git-state.ts';
import type { LinkHeuristic, PathHeuristic, UrlHeuristic } from './heuristic.ts';
import { explainInlinedStylesheet, explainLoadPath, explainPossibleAlias } from './imports.ts';
import { locateMissingPath, type MissingPath } from './missing-path.ts';
import { explainRouteGap } from './route-gaps.ts';
import { explainSameNameFile, explainSameNameSource } from './same-name-files.ts';
import { explainClientRoute } from './script-routes.ts';
import { explainPathInfo, explainServerResponse, explainSharedHost, explainTestFixture } from './server-responses.ts';
import { explainThemeFile } from './theme-files.ts';
import { explainUninstalledPackage, explainUnreadableDirectory } from './unavailable-files.ts';
import { explainUnknownSetting } from './unknown-settings.ts';

export interface MissingTarget {
  link: Link;
  lookupKind: LookupKind;
  /** The path on the site's host, for the lookup kinds `url` and `helper`. */
  urlPath?: UrlPath | undefined;
  /** Each directory that was searched, with the segments that were looked up in it. */
  searches: [Directory, UrlPath][];
  /** A file differs from the link only in letter case or Unicode form. */
  hasCaseVariant?: boolean;
}

interface Heuristic {
  explain: (target: MissingTarget, missingPaths: MissingPath[]) => UncheckedReason | undefined;
  /** It applies even if `hasCaseVariant`. */
  overridesCaseMismatch?: true;
}

const applyToUrlPath = (heuristic: UrlHeuristic, ...lookupKinds: LookupKind[]): Heuristic => ({
  explain: ({ link, lookupKind, urlPath }) =>
    urlPath && lookupKinds.includes(lookupKind) ? heuristic(link, urlPath) : undefined,
});

const applyToImport = (heuristic: LinkHeuristic): Heuristic => ({
  explain: ({ link, lookupKind }) => (lookupKind === 'file' ? heuristic(link) : undefined),
});

const applyToEachPath = (heuristic: PathHeuristic): Heuristic => ({
  explain({ link }, missingPaths) {
    for (const missingPath of missingPaths) {
      const reason = heuristic(link.document, missingPath);
      if (reason) return reason;
    }
    return undefined;
  },
});

/** A file that git tracks at that path was deleted, whatever else could supply one. */
const applyToUntrackedPaths = (heuristic: PathHeuristic): Heuristic =>
  applyToEachPath((document, missingPath) => {
    const reason = heuristic(document, missingPath);
    return reason && !wasDeleted(document, missingPath) ? reason : undefined;
  });

const HEURISTICS: Heuristic[] = [
  { ...applyToUrlPath(explainServerResponse, 'url', 'helper'), overridesCaseMismatch: true },
  applyToEachPath(explainUnreadableDirectory),
  applyToUntrackedPaths(explainSparseCheckout),
  applyToUrlPath(explainSparseProject, 'url', 'helper', 'alias'),
  applyToEachPath(explainPathInfo),
  applyToUntrackedPaths(explainIgnoredPath),
  applyToUntrackedPaths(explainUninstalledPackage),
  applyToEachPath(explainAbsentSubmodule),
  applyToEachPath(explainBuildOutput),
  applyToUntrackedPaths(explainCopiedFile),
  applyToUntrackedPaths(explainSameNameSource),
  applyToUrlPath(explainRouteGap, 'url'),
  applyToUrlPath(explainSharedHost, 'url'),
  applyToUrlPath(explainTestFixture, 'url'),
  applyToUrlPath(explainThemeFile, 'url', 'helper'),
  applyToUrlPath(explainSameNameFile, 'url', 'helper'),
  applyToUrlPath(explainUnknownSetting, 'url', 'helper'),
  applyToUrlPath(explainClientRoute, 'url'),
  applyToImport(explainInlinedStylesheet),
  applyToImport(explainPossibleAlias),
  applyToImport(explainLoadPath),
];

/** Returns the paths at which the file may yet appear: only that of a deleted file, if there is one. */
function listMissingPaths({ link: { document, role }, searches }: MissingTarget): MissingPath[] {
  const paths = searches.map(([directory, segments]) => locateMissingPath(directory, segments));
  const deletedIndex = paths.length > 1 ? paths.findIndex((path) => wasDeleted(document, path)) : -1;
  return paths.filter((path, index) => {
    if (deletedIndex >= 0 && index !== deletedIndex) return false;
    // A bundle directory receives scripts, stylesheets and fonts, but no images.
    const isImage = getContentType(path.name) === 'image' && role.expects !== 'font';
    return !(isImage && document.site.project?.bundleDirectories.includes(searches[index]![0]));
  });
}

/** Returns `undefined` if nothing explains the missing file, so that the link is broken. */
export function explainMissingFile(target: MissingTarget): UncheckedReason | undefined {
  const missingPaths = listMissingPaths(target);
  for (const { explain, overridesCaseMismatch } of HEURISTICS) {
    const reason = overridesCaseMismatch || !target.hasCaseVariant ? explain(target, missingPaths) : undefined;
    if (reason) return reason;
  }
  return undefined;
}
