// The data that the command prints as JSON and that the API returns. Paths are relative to the working directory, with
// `/`. Lines and columns start at 1 and count UTF-16 code units. Secrets are masked.
import type { ExternalSummary } from '../../../shared/external-links.ts';
import type { Level } from '../../../shared/problems.ts';

export interface Location {
  file: string;
  line: number;
  column: number;
}

/** The end is exclusive. */
export interface Range extends Location {
  endLine: number;
  endColumn: number;
}

export interface TextEdit extends Range {
  text: string;
}

export interface ProblemFix {
  title: string;
  edits: TextEdit[];
}

export interface Problem extends Range {
  code: string;
  severity: Level;
  message: string;
  /** The link as written. */
  link?: string;
  resolved?: string;
  /** In built output, the file that the page was built from. */
  source?: string;
  /** Alternatives, the preferred one first. */
  fixes?: ProblemFix[];
}

export interface LinkCounts {
  links: number;
  ok: number;
  broken: number;
  unchecked: number;
}

export interface CheckSummary extends LinkCounts {
  files: number;
  /** The number of problems that the baseline suppressed. */
  suppressed?: number;
  /** The number of baseline entries that no longer match a problem. */
  staleBaselineEntries?: number;
  /** Present if external links were checked. */
  external?: ExternalSummary;
}

/** Something that was not checked. */
export interface Notice {
  code: 'unsupported-type' | 'unreadable' | 'skipped-directory' | 'outside-workspace' | 'invalid-configuration';
  /** The file or directory; for a notice about several files, the first one. */
  file: string;
  message: string;
}

export interface CheckReport {
  problems: Problem[];
  summary: CheckSummary;
  notices?: Notice[];
}

/** Where a link leads. */
export interface LinkResult {
  resolved?: string;
  verdict: 'ok' | 'broken' | 'unchecked';
  /** Why the link is broken or unchecked. The wording may change; `reasonCode` does not. */
  reason?: string;
  reasonCode?: string;
  /** The file that the link leads to. */
  target?: string;
}

export interface ListedLink extends Location, LinkResult {
  /** As written. */
  link: string;
}

export interface LinkReport {
  links: ListedLink[];
  notices?: Notice[];
}

export interface ListedRoute {
  /** A URL path, with the subpath. A parameter of a file-based route is `[param]` or `[...rest]`. */
  url: string;
  /** Left out for a generated page, such as a list of tags. */
  source?: string;
  /** The page's ids in document order. Left out if they cannot be predicted. */
  anchors?: string[];
}

/** A reference that an edit affects and cannot update. */
export interface ListedReference extends Range {
  /** As written. */
  text: string;
  /** Why it is not updated. The wording may change; `reasonCode` does not. */
  reason: string;
  reasonCode: string;
}

/** Files are edited, then moved, then created. */
export interface PlanReport {
  moves: { from: string; to: string }[];
  edits: TextEdit[];
  creations: { file: string; text: string }[];
  unfixable: ListedReference[];
  summary: { files: number; links: number; unfixable: number };
}
