import type { ExternalOptions } from '../../../shared/external-links.ts';
import type { Level } from '../../../shared/problems.ts';

export interface CommonOptions {
  /** Relative paths in the options and in the result are relative to this directory. The default is `process.cwd()`. */
  cwd?: string;
  /** The directory that is served. This, `url` and `host` override hreflens.json. */
  root?: string;
  /** Where that directory is published, subpath included. */
  url?: string;
  /** The hosting provider, as in hreflens.json. */
  host?: string;
  /** Aborting it rejects the promise with the signal's reason. */
  signal?: AbortSignal;
  /** Receives what the command would write to standard error. */
  onWarning?: (message: string) => void;
}

export interface PathOptions extends CommonOptions {
  /** The files and directories to work on. The default is `cwd`. */
  paths?: string[];
}

export interface CheckOptions extends PathOptions {
  /** The lowest level to report. The default is `warning`. */
  level?: Level;
  /** Globs of files not to check, in addition to those of hreflens.json. */
  exclude?: string[];
  /** `false` also reports the problems that hreflens-baseline.json records. */
  baseline?: boolean;
  /** `true` or an object also requests the links to other sites. `check` then rejects if the network is down. */
  external?: boolean | Partial<ExternalOptions>;
}

export interface ListLinksOptions extends PathOptions {
  /** Lists only the links to this file, or into this directory. */
  target?: string;
}

export interface PlanMoveOptions extends CommonOptions {
  /** The files and directories to move. */
  from: string | string[];
  /** The new path, or the directory to move into. */
  to: string;
  /** Also keeps the old URL of each page working. */
  redirect?: boolean;
}

export interface PlanConversionOptions extends PathOptions {
  to: 'relative' | 'root-relative' | 'absolute';
}
