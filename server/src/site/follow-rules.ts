// Follows the redirects and rewrites of a site's provider and framework to an entry of its route table.
import { isCatchAll, matchPattern } from '../hosting/patterns/path-pattern.ts';
import { PatternIndex } from '../hosting/patterns/pattern-index.ts';
import type { HostingReason } from '../hosting/reasons.ts';
import { expandDestination, findPlaceholder, isRedirectStatus, type RedirectRule } from '../hosting/redirect-rule.ts';
import { isAsset } from '../url/content-types.ts';
import { decodePath, encodePath, startsWith, type UrlPath } from '../url/path.ts';
import { getRouteTable, toSitePath, type RouteMatch, type RouteTable } from './route-table.ts';
import { isSiteHostname, type Site } from './site.ts';

/** The Fetch Standard's limit. */
export const MAX_REDIRECT_COUNT = 20;

export interface RuleOutcome {
  match: RouteMatch | undefined;
  /** The path that the rules led to. */
  path: UrlPath;
  /** The first rule that applied. */
  rule?: RedirectRule | undefined;
  /** The URL that the visitor ends at, if a rule redirected. */
  finalUrl?: URL | undefined;
  /** Why the rules lead somewhere that cannot be checked. */
  reason?: HostingReason;
  isLoop?: true;
}

interface AppliedRule {
  rule: RedirectRule;
  /** `undefined` if server code answers. */
  url: URL | undefined;
  isCertain: boolean;
}

interface Request {
  site: Site;
  table: RouteTable;
  isPageLink: boolean;
  /** The rewrites that have applied to this request. */
  rewrites: RedirectRule[];
}

const ruleIndexes = new WeakMap<RedirectRule[], PatternIndex<RedirectRule>>();

/** Yields each rule that may match `path`, with the path that it sees and the prefix of its destinations. */
function* listCandidates({ site, table }: Request, path: UrlPath): Generator<[RedirectRule, UrlPath, UrlPath]> {
  const { rules } = site.hosting;
  if (!ruleIndexes.has(rules)) ruleIndexes.set(rules, new PatternIndex(rules));
  for (const rule of ruleIndexes.get(rules)!.findCandidates(toPathname(path))) yield [rule, path, []];
  if (!startsWith(path, site.subpath)) return;
  const sitePath = toSitePath(path, site.subpath);
  for (const rule of table.getRouteIndex()?.rules.findCandidates(toPathname(sitePath)) ?? []) {
    yield [rule, sitePath, site.subpath];
  }
}

const toPathname = (path: UrlPath) => `/${path.join('/')}`;

function isPagePath(table: RouteTable, path: UrlPath): boolean {
  const match = table.findTarget(path);
  return path.at(-1) === '' || match?.route !== undefined || /\.html?$/.test(match?.target?.name ?? path.at(-1)!);
}

function findRule(request: Request, path: UrlPath, hasTarget: boolean): AppliedRule | undefined {
  const { site, table, isPageLink, rewrites } = request;
  const lastRewrite = rewrites.at(-1);
  for (const [rule, rulePath, prefix] of listCandidates(request, path)) {
    if (rule.origin !== undefined && rule.origin !== site.origin) continue;
    if (hasTarget && (!rule.isForced || rule.isConditional)) continue;
    // The destination of a rewrite may be server code, but few providers apply a second rewrite to it.
    const followsRewrite = lastRewrite?.continuesOnMiss && !isRedirectStatus(rule.status) && !rewrites.includes(rule);
    if (lastRewrite && rule.destination !== undefined && !followsRewrite) continue;
    const match = matchPattern(rule.pattern, toPathname(rulePath));
    if (!match || (hasTarget && match.isApproximate)) continue;
    const isCertain = !rule.isConditional && !match.isApproximate;
    if (rule.destination === undefined) {
      // As on any routed site, code that answers every path does not explain a missing asset.
      if (isCatchAll(rule.pattern) && isAsset(path.at(-1)!)) continue;
      return { rule, url: undefined, isCertain };
    }

    const { url: destination, isComplete } = expandDestination(rule, match);
    const prefixPath = prefix.length > 0 && /^\/(?!\/)/.test(destination) ? encodePath(prefix) : '';
    const url = URL.parse(prefixPath + destination, site.origin);
    if (!url) continue;
    if (!isSiteHostname(site, url)) return { rule, url, isCertain };
    const nextPath = decodePath(url.pathname);
    // A front controller that receives every path does not explain a missing asset either.
    if (isCatchAll(rule.pattern) && isAsset(path.at(-1)!) && nextPath.some((name) => name.endsWith('.php'))) continue;
    const isSamePath = toPathname(nextPath) === toPathname(path);
    // Providers skip a redirect to its own path, and a page is no answer to a link to an image.
    const isFallback = 'regex' in rule.pattern && findPlaceholder(rule) < 0;
    if ((isSamePath && rule.status < 400) || (!isPageLink && isFallback && isPagePath(table, nextPath))) continue;
    // Whether or not a rewrite to a missing file applies, the link fails.
    const isMiss =
      rule.status >= 400 || (!isRedirectStatus(rule.status) && !site.routed && !table.findTarget(nextPath));
    if (isCertain || !isComplete || !isMiss) return { rule, url, isCertain };
  }
  return undefined;
}

/** `isPageLink` says whether a page would be a valid response, so that a fallback to one applies. */
export function followRules(site: Site, startPath: UrlPath, isPageLink: boolean): RuleOutcome {
  const table = getRouteTable(site);
  if (site.hosting.rules.length === 0 && !table.getRouteList()?.redirects?.length) {
    return { match: table.findTarget(startPath), path: startPath };
  }
  const request: Request = { site, table, isPageLink, rewrites: [] };
  const outcome: RuleOutcome = { match: undefined, path: startPath };
  for (let hopCount = 0; hopCount <= MAX_REDIRECT_COUNT; hopCount++) {
    const match = table.findTarget(outcome.path);
    const isRewritten = request.rewrites.length > 0;
    if (match && isRewritten) return { ...outcome, match: { ...match, redirect: undefined } };
    const rulePath = (!isRewritten && site.urlStyle.normalizePath?.(outcome.path)) || outcome.path;
    const applied =
      findRule(request, rulePath, match !== undefined) ?? (match?.redirect && findRule(request, match.redirect, true));
    if (!applied) return { ...outcome, match };

    const { rule, url, isCertain } = applied;
    const data = { file: rule.file.name };
    outcome.rule ??= rule;
    if (!isCertain) return { ...outcome, reason: { code: 'conditional-rule', data } };
    if (rule.status >= 400) return outcome;
    if (!url) return { ...outcome, reason: { code: 'host-function', data } };
    // A redirect with no fragment keeps that of the previous one.
    url.hash ||= outcome.finalUrl?.hash ?? '';
    if (isRedirectStatus(rule.status)) outcome.finalUrl = url;
    else request.rewrites.push(rule);
    if (!isSiteHostname(site, url)) return { ...outcome, reason: { code: 'external-redirect', data } };
    outcome.path = decodePath(url.pathname);
  }
  return { ...outcome, isLoop: true };
}
