import { formatReason, getReasonCode } from '../features/list-links.ts';
import { formatResolvedUrl, type LinkCheck } from '../resolver/check-link.ts';
import { maskSecrets } from '../url/secrets.ts';
import type { LinkResult } from './results.ts';

/** Converts `linkCheck`, which refers to the engine's objects, to plain data. `formatPath` formats `target`. */
export function toLinkResult(linkCheck: LinkCheck, formatPath: (path: string) => string): LinkResult {
  const { verdict, resolution } = linkCheck;
  const [resolved, reason] = [formatResolvedUrl(linkCheck), formatReason(linkCheck)];
  return {
    ...(resolved !== undefined && { resolved: maskSecrets(resolved) }),
    verdict,
    ...(reason !== undefined && { reason: maskSecrets(reason), reasonCode: getReasonCode(linkCheck) }),
    ...(resolution.target && { target: formatPath(resolution.target.path) }),
  };
}
