// The edits that are offered at a selection. None requires the index.
import type { Form } from '../../../../shared/protocol.ts';
import { convertSpan } from '../../features/convert/convert.ts';
import { createFileEdits } from '../../features/edits/change.ts';
import { fixAll } from '../../features/fixes/fix-all.ts';
import { getQuickFixes } from '../../features/fixes/fixes.ts';
import { resolveLink } from '../../resolver/resolve.ts';
import { isUntitled } from '../../resolver/source-document.ts';
import { hasUrl } from '../../site/site.ts';
import { isExcluded } from '../../site/walk.ts';
import { maskSecrets } from '../../url/secrets.ts';
import { createEditorPlan } from './editor-plan.ts';
import type { EditorService } from './editor-service.ts';
import { toEditorProblem } from './problem-tracker.ts';
import type { EditorPlan, EditorProblem, FileRange } from './results.ts';

export interface EditorQuickFix {
  title: string;
  problem: EditorProblem;
  isPreferred: boolean;
  plan: EditorPlan;
}

export function listQuickFixes(service: EditorService, at: FileRange): EditorQuickFix[] {
  const selection = service.findSelection(at);
  if (!selection || isExcluded(service.workspace.sites, selection.document.file)) return [];
  return getQuickFixes(selection.document, selection.span).map(({ title, problem, isPreferred, change }) => ({
    title: maskSecrets(title),
    problem: toEditorProblem(selection.document, problem),
    isPreferred,
    plan: createEditorPlan(service, change),
  }));
}

/** Returns `undefined` if the source at `path` has no fix that needs no guess. */
export function planFixAll(service: EditorService, path: string): EditorPlan | undefined {
  const file = service.findDocument(path)?.file;
  if (!file || isExcluded(service.workspace.sites, file)) return undefined;
  const change = fixAll(service.workspace, [file]);
  return change.edits.length > 0 ? createEditorPlan(service, change) : undefined;
}

/** Returns `undefined` if no link at `at` can be converted to `form`. */
export function planSelectionConversion(
  service: EditorService,
  at: FileRange,
  form: Form,
): { linkCount: number; plan: EditorPlan } | undefined {
  const selection = service.findSelection(at);
  const edits = selection ? convertSpan(selection.document, selection.span, form) : [];
  if (!selection || edits.length === 0) return undefined;
  const plan = createEditorPlan(service, { edits: createFileEdits(selection.document, edits) });
  return { linkCount: edits.length, plan };
}

/** Counts the links at `at` that have no absolute form only because their site has no URL. */
export function countLinksWithoutSiteUrl(service: EditorService, at: FileRange): number {
  const selection = service.findSelection(at);
  if (!selection || hasUrl(selection.document.site) || isUntitled(selection.document.file)) return 0;
  const links = selection.document.listLinksBetween(selection.span.start, selection.span.end);
  return links.filter((link) => {
    if (link.reference.hasHost || (link.pathId === 0 && links.length > 1)) return false;
    const { lookupKind, path } = resolveLink(link);
    return lookupKind === 'url' && path !== undefined;
  }).length;
}
