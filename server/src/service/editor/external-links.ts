import type { ExternalSummary, UrlChecker, UrlCheckOptions } from '../../../../shared/external-links.ts';
import { checkExternalLinks } from '../check-external.ts';
import type { EditorService } from './editor-service.ts';

/** Checks the source at `path`, or the workspace if `path` is undefined. The results then count in every operation. */
export async function checkEditorExternalLinks(
  service: EditorService,
  path: string | undefined,
  checkUrls: UrlChecker,
  options: UrlCheckOptions,
): Promise<ExternalSummary> {
  const pass = await checkExternalLinks(service, service.listSources(path), checkUrls, {
    ...options,
    includeDetails: true,
  });
  return pass.summary;
}
