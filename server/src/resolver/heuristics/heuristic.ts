import type { UrlPath } from '../../url/path.ts';
import type { Link } from '../link.ts';
import type { UncheckedReason } from '../reasons.ts';
import type { SourceDocument } from '../source-document.ts';
import type { MissingPath } from './missing-path.ts';

/** Explains a link that found no file. Returns `undefined` if the heuristic does not apply. */
export type LinkHeuristic = (link: Link) => UncheckedReason | undefined;

/** Explains a `urlPath` of the link's site at which no file is served. */
export type UrlHeuristic = (link: Link, urlPath: UrlPath) => UncheckedReason | undefined;

/** Explains a file that is missing from one of the directories in which `document` looked for it. */
export type PathHeuristic = (document: SourceDocument, missingPath: MissingPath) => UncheckedReason | undefined;
