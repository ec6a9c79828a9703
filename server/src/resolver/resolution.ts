import type { RedirectRule } from '../hosting/redirect-rule.ts';
import type { Route } from '../hosting/route.ts';
import type { Mount } from '../site/site.ts';
import type { Entry, Directory } from '../fs/tree.ts';
import type { UrlPath } from '../url/path.ts';
import type { Base } from './base.ts';
import type { BrokenReason, LinkReason, UncheckedReason } from './reasons.ts';

export type Verdict = 'ok' | 'broken' | 'unchecked';

/** The problems that make a link broken. */
export type BrokenRuleId =
  | 'missing-file'
  | 'case-mismatch'
  | 'invalid-url'
  | 'malformed-link'
  | 'missing-fragment'
  | 'missing-text'
  | 'outside-site'
  | 'dead-link'
  | 'base-moves-fragment';

/**
 * How a link finds its file. `url`: as a browser asks a server. `document`: it stays in its own. `file`: from the
 * source's directory on disk. `alias`, `helper`, `package`: from the directory that a prefix stands for.
 */
export type LookupKind = 'none' | 'url' | 'document' | 'file' | 'alias' | 'helper' | 'package';

/** The target of a link, apart from its fragment. */
export class Resolution {
  verdict: Verdict = 'ok';
  ruleId: BrokenRuleId | undefined = undefined;
  /** The reason for `unchecked`, or detail on `broken`. */
  reason: LinkReason | undefined = undefined;
  lookupKind: LookupKind;
  base: Base | undefined;
  /** For a link or a base that has a host. */
  url: URL | undefined = undefined;
  /** For `url`: from the host's root. For the other lookup kinds: from the mount's directory. */
  path: UrlPath | undefined = undefined;
  /** Where `path` is looked up, or would be. */
  mount: Mount | undefined = undefined;
  /** For `alias` and `package`: the start of the link, which stands for the mount's directory. */
  prefix = '';
  target: Entry | undefined = undefined;
  /** What was added to the path to find the target. `module`: a prefix, an extension or an index name. */
  added: 'nothing' | 'index' | 'extension' | 'module' = 'nothing';
  /** The path that the host redirects to. */
  redirect: UrlPath | undefined = undefined;
  /** The first redirect or rewrite rule that matched, and the URL after all redirects. */
  rule: RedirectRule | undefined = undefined;
  finalUrl: URL | undefined = undefined;
  /** The framework's route that matched. `mount` is then `undefined`, and so is `target` for a generated page. */
  route: Route | undefined = undefined;
  /** The target is found only if `%2F` or `//` is read as `/`. */
  hasOddSeparator = false;
  /** For `case-mismatch`: the paths that would work. */
  caseVariants: UrlPath[] | undefined = undefined;

  /** A generator replaces the link, which names a source file, with that file's URL. */
  isSourceLink = false;
  /** The path that a generator writes in place of the link's own. */
  publishedPath: UrlPath | undefined = undefined;
  /** The generator adds the site's subpath to the link as written. */
  isSubpathAdded = false;

  /** Caches the formatted URL. */
  displayUrl: string | undefined = undefined;

  constructor(lookupKind: LookupKind, base?: Base) {
    this.lookupKind = lookupKind;
    this.base = base;
  }

  /** `path` is relative to `directory`. */
  static onDisk(lookupKind: LookupKind, directory: Directory, path: UrlPath, prefix = ''): Resolution {
    const resolution = new Resolution(lookupKind);
    resolution.mount = { prefix: [], directory };
    resolution.path = path;
    resolution.prefix = prefix;
    return resolution;
  }

  markFound(target: Entry): this {
    this.target = target;
    return this;
  }

  markUnchecked(reason: UncheckedReason): this {
    this.verdict = 'unchecked';
    this.ruleId = this.caseVariants = undefined;
    this.reason = reason;
    return this;
  }

  markBroken(ruleId: BrokenRuleId, reason?: BrokenReason): this {
    this.verdict = 'broken';
    this.ruleId = ruleId;
    this.reason = reason;
    return this;
  }
}

export const createUnchecked = (reason: UncheckedReason): Resolution => new Resolution('none').markUnchecked(reason);
