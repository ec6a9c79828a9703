// The asynchronous pass over links to other sites. Its results then count in every later check, hover and fix.
import type { ExternalSummary, UrlChecker, UrlCheckOptions, UrlResult } from '../../../shared/external-links.ts';
import type { File } from '../fs/tree.ts';
import { checkLink, isSuppressed } from '../resolver/check-link.ts';
import { checkExternalTarget, getExternalTarget, isExternal, type ExternalTarget } from '../resolver/external-links.ts';
import { ResolutionCache } from '../resolver/resolution-cache.ts';
import type { SourceDocument } from '../resolver/source-document.ts';
import type { LinkService } from './link-service.ts';
import type { Selection } from './selection.ts';
import { listSelectedSources, mapDocuments } from './sources.ts';

export interface ExternalPass {
  summary: ExternalSummary;
  /** By URL. Empty if `summary.offline`. */
  results: Map<string, UrlResult>;
}

/** Returns a function that lists the external links of a document, without the ignored ones. Use it for one pass. */
function createExternalTargetLister(): (document: SourceDocument) => ExternalTarget[] {
  const resolutions = new ResolutionCache(() => undefined);
  return (document) => {
    resolutions.enterDocument(document);
    const targets: ExternalTarget[] = [];
    for (let index = 0; index < document.linkCount; index++) {
      const { resolution } = resolutions.getEntry(index);
      if (!isExternal(resolution)) continue;
      const link = document.getLink(index);
      if (checkLink(link, resolution).isIgnored || isSuppressed(document.scan, link.start, 'dead-link')) continue;
      targets.push(getExternalTarget(link, resolution));
    }
    return targets;
  };
}

/** Requests each distinct URL of `targets`, and stores the results in `service`. */
async function checkExternalTargets(
  service: LinkService,
  targets: ExternalTarget[],
  checkUrls: UrlChecker,
  options: UrlCheckOptions,
): Promise<ExternalPass> {
  const targetsByUrl = Map.groupBy(
    targets.filter(({ skipReason }) => !skipReason),
    ({ url }) => url,
  );
  const requests = Array.from(targetsByUrl, ([url, group]) => ({
    url,
    fragments: [...new Set(group.flatMap(({ fragment }) => fragment ?? []))],
  }));
  const { results, cachedCount, isOffline } = await checkUrls(requests, options);
  const summary: ExternalSummary = {
    urls: requests.length,
    cachedUrls: cachedCount,
    ok: 0,
    broken: 0,
    unchecked: {},
    offline: isOffline,
  };
  for (const target of targets) {
    const check = checkExternalTarget(target, results)!;
    if (check.verdict !== 'unchecked') summary[check.verdict]++;
    else summary.unchecked[check.reasonCode] = (summary.unchecked[check.reasonCode] ?? 0) + 1;
  }
  // An offline run says nothing about any URL, so the earlier results stand.
  if (isOffline) results.clear();
  service.workspace.externalResults.update(results);
  return { summary, results };
}

/** For an editor. Every document with an external link is then out of date in the incremental checker. */
export function checkExternalLinks(
  service: LinkService,
  sources: File[],
  checkUrls: UrlChecker,
  options: UrlCheckOptions,
): Promise<ExternalPass> {
  const listTargets = createExternalTargetLister();
  const targets = sources.flatMap((file) => listTargets(service.getDocument(file)));
  return checkExternalTargets(service, targets, checkUrls, options);
}

export function checkSelectedExternalLinks(
  selection: Selection,
  checkUrls: UrlChecker,
  options: UrlCheckOptions,
): Promise<ExternalPass> {
  const targets = mapDocuments(selection, listSelectedSources(selection), createExternalTargetLister());
  return checkExternalTargets(selection.service, targets.toArray().flat(), checkUrls, options);
}
