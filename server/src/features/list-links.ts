// Every link of a page with its verdict, for lists and views.
import { BROKEN_LINK_RULES } from '../rules/registry.ts';
import { formatDestination } from '../rules/rule.ts';
import type { File } from '../fs/tree.ts';
import { checkLink, type LinkCheck } from '../resolver/check-link.ts';
import { SourceDocument } from '../resolver/source-document.ts';
import { ResolutionCache } from '../resolver/resolution-cache.ts';
import { namesPackage } from '../resolver/script-imports.ts';
import type { Workspace } from '../resolver/workspace.ts';
import { formatReasonMessage } from '../resolver/reasons.ts';

/** Returns a function that checks all links of a page, for one pass over sources in directory order. */
export function createLinkLister(): (document: SourceDocument) => LinkCheck[] {
  const resolver = new ResolutionCache(() => undefined);
  return (document) => {
    resolver.enterDocument(document);
    return document
      .listLinks()
      .map((link) => checkLink(link, resolver.getEntry(link.index).resolution))
      .filter(({ resolution }) => !namesPackage(resolution));
  };
}

/** Why a link is broken or unchecked. */
export const formatReason = (linkCheck: LinkCheck): string | undefined =>
  linkCheck.ruleId
    ? BROKEN_LINK_RULES[linkCheck.ruleId].check(linkCheck)
    : linkCheck.reason && formatReasonMessage(linkCheck.reason);

/** The stable code for `formatReason`: a broken link's problem code, or an unchecked link's reason code. */
export const getReasonCode = ({ ruleId, reason }: LinkCheck): string | undefined => ruleId ?? reason?.code;

/** One missing file is one target, whatever query or fragment each link adds. The site's own host is omitted. */
function getTargetKey(linkCheck: LinkCheck): string {
  const { link, resolution } = linkCheck;
  const { origin } = link.document.site;
  const url = formatDestination(linkCheck).replace(resolution.verdict === 'broken' ? /(?<=.)[?#].*/s : /\?[^#]*/, '');
  return url.startsWith(`${origin}/`) ? url.slice(origin.length) : url;
}

/** The broken links of `sources`, in the order of their targets and then of their files. */
export function groupBrokenLinks(workspace: Workspace, sources: File[]): [target: string, LinkCheck[]][] {
  const listLinkChecks = createLinkLister();
  const broken = sources
    .toSorted((a, b) => (a.path < b.path ? -1 : 1))
    .flatMap((file) =>
      listLinkChecks(new SourceDocument(workspace, file)).filter(({ verdict }) => verdict === 'broken'),
    );
  return [...Map.groupBy(broken, getTargetKey)].sort(([a], [b]) => (a < b ? -1 : 1));
}
