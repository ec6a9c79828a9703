import type { Form } from '../../../shared/protocol.ts';
import { convertSources, SKIP_REASON_MESSAGES, type SkipReason } from '../features/convert/convert.ts';
import { UserError } from '../features/edits/change.ts';
import { File } from '../fs/tree.ts';
import { createPlan, type Plan } from './plan.ts';
import type { Selection } from './selection.ts';
import { listSelectedSources, scanSources } from './sources.ts';

export interface ConversionPlan extends Plan {
  /** The links that are not converted, by reason. `message` completes "N links …". */
  skipped: { reasonCode: string; message: string; linkCount: number }[];
}

export function planConversion(selection: Selection, form: Form): ConversionPlan {
  const sources = scanSources(selection, listSelectedSources(selection));
  const change = convertSources(
    selection.service.workspace,
    sources,
    form,
    selection.entries.map(({ path }) => path),
  );
  if (change instanceof File) {
    const file = selection.formatPath(change.path);
    throw new UserError(`the site of ${file} has no known URL; give --url, or "url" in hreflens.json`);
  }
  const skipped = Object.entries(change.skippedLinkCounts)
    .map(([reasonCode, linkCount]) => ({
      reasonCode,
      message: SKIP_REASON_MESSAGES[reasonCode as SkipReason],
      linkCount,
    }))
    .sort((a, b) => b.linkCount - a.linkCount);
  return { ...createPlan(selection, change), skipped };
}
