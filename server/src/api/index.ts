// The Node.js API. It prints nothing and changes no process-wide state, and calls share no state.
import { OFFLINE_MESSAGE } from '../../../shared/external-links.ts';
import { LEVELS } from '../../../shared/problems.ts';
import { FORMS } from '../../../shared/protocol.ts';
import { FORM_NAMES } from '../../../shared/wording.ts';
import { resolveOperand } from '../node/open-selection.ts';
import { checkUrls } from '../node/http/check-urls.ts';
import { checkSelectedExternalLinks } from '../service/check-external.ts';
import { checkSources } from '../service/check.ts';
import { listLinks as listSelectedLinks } from '../service/list-links.ts';
import { planConversion as planSelectedConversion } from '../service/plan-conversion.ts';
import { planMove as planSelectedMove } from '../service/plan-move.ts';
import { describePlan } from '../service/plan-report.ts';
import { toPublicProblem } from '../service/problems.ts';
import type { CheckReport, LinkReport, PlanReport } from '../service/results.ts';
import {
  collectResults,
  openCallSelection,
  yieldOrAbort,
  requireOption,
  requireOptions,
  requireStrings,
} from './call.ts';
import type { CheckOptions, ListLinksOptions, PlanConversionOptions, PlanMoveOptions } from './options.ts';

export type { ExternalOptions, ExternalSummary } from '../../../shared/external-links.ts';
export type { Level } from '../../../shared/problems.ts';
export type * from '../service/results.ts';
export type * from './options.ts';

/** Resolves to the data of `hreflens check --format json`. Rejects if there is no source or the settings are invalid. */
export async function check(options: CheckOptions = {}): Promise<CheckReport> {
  requireOptions(options);
  const { paths, exclude, level = 'warning', baseline = true, external, signal } = options;
  requireOption(LEVELS.includes(level), 'level', `one of ${LEVELS.join(', ')}`, level);
  requireStrings('exclude', exclude);
  requireOption(
    ['undefined', 'boolean', 'object'].includes(typeof external),
    'external',
    'a boolean or an object',
    external,
  );
  const selection = await openCallSelection(options, { paths, exclude });
  const pass = external
    ? await checkSelectedExternalLinks(selection, checkUrls, { ...(external !== true && external), signal })
    : undefined;
  if (pass?.summary.offline) throw new Error(OFFLINE_MESSAGE);
  const run = checkSources(selection, { level, detail: 'full', useBaseline: baseline });
  const problems = (await collectResults(run.results, signal)).flatMap((result) =>
    result.problems.map(toPublicProblem),
  );
  const { summary, notices } = run.getOutcome();
  return {
    problems,
    summary: { ...summary, ...(pass && { external: pass.summary }) },
    ...(notices.length > 0 && { notices }),
  };
}

/** Resolves to the data of `hreflens links --format json`. */
export async function listLinks(options: ListLinksOptions = {}): Promise<LinkReport> {
  requireOptions(options);
  const { paths, target, signal } = options;
  const selection = await openCallSelection(options, { paths });
  const linksByFile = listSelectedLinks(selection, target && resolveOperand({ cwd: selection.cwd.path }, target));
  const links = (await collectResults(linksByFile, signal)).flat();
  const notices = selection.notices.list();
  return { links, ...(notices.length > 0 && { notices }) };
}

/** Resolves to the data of `hreflens mv --dry-run --format json`. It changes no file. */
export async function planMove(options: PlanMoveOptions): Promise<PlanReport> {
  requireOptions(options);
  const { from, to, redirect, signal } = options;
  const paths = typeof from === 'string' ? [from] : from;
  requireOption(Array.isArray(paths) && paths.length > 0, 'from', 'a path or a non-empty array of paths', from);
  requireOption(typeof to === 'string' && to !== '', 'to', 'a path', to);
  const selection = await openCallSelection(options, { paths, access: 'move' });
  const plan = planSelectedMove(
    selection,
    { operand: to, realPath: resolveOperand({ cwd: selection.cwd.path }, to) },
    { redirect },
  );
  await yieldOrAbort(signal);
  return describePlan(selection, plan, { isApplied: false });
}

/** Resolves to the edits that `hreflens convert` would make. It changes no file. */
export async function planConversion(options: PlanConversionOptions): Promise<PlanReport> {
  requireOptions(options);
  const { paths, to, signal } = options;
  const form = FORMS.find((each) => FORM_NAMES[each] === to);
  requireOption(form !== undefined, 'to', `one of ${Object.values(FORM_NAMES).join(', ')}`, to);
  const selection = await openCallSelection(options, { paths, access: 'edit' });
  const plan = planSelectedConversion(selection, form!);
  await yieldOrAbort(signal);
  return describePlan(selection, plan, { isApplied: false });
}
