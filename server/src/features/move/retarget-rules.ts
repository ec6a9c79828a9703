// Keeps a site's redirect rules right after a move. A literal destination is a link, and is retargeted as one.
import type { File } from '../../fs/tree.ts';
import { findRuleSpans } from '../../hosting/rule-edits.ts';
import type { RedirectRule } from '../../hosting/redirect-rule.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { followRules } from '../../site/follow-rules.ts';
import { getRedirectDestination } from '../../site/redirect-destinations.ts';
import { getRouteTable } from '../../site/route-table.ts';
import type { Site } from '../../site/site.ts';
import type { Edit } from '../../text/splice.ts';
import { encodePath } from '../../url/path.ts';
import { createFileEdits, type FileEdits } from '../edits/change.ts';
import {
  createUnfixableReference,
  type UnfixableReason,
  type UnfixableReference,
} from '../edits/unfixable-references.ts';
import type { PostMoveTree } from './post-move-tree.ts';
import { retargetUrlPrefix } from './url-goal.ts';

export interface RuleChange {
  edits: FileEdits[];
  /** Empty edits over the rules' sources. A source names a URL that has no file, so it is not a mention. */
  reservedSpans: FileEdits[];
  unfixableReferences: UnfixableReference[];
}

/** Rewrites the directory before the first placeholder, as `/posts/` in `/posts/:splat`. */
function retargetPlaceholderPrefix(
  workspace: Workspace,
  postMoveTree: PostMoveTree,
  site: Site,
  rule: RedirectRule,
): Edit[] {
  const destination = rule.destinationSpan && getRedirectDestination(site, rule);
  if (!destination?.hasPlaceholder) return [];
  const prefix = destination.path.slice(0, -1);
  const newPrefix = retargetUrlPrefix(postMoveTree, site, prefix);
  const written = Buffer.from(encodePath(destination.path));
  const { start, end } = rule.destinationSpan!;
  const offset = newPrefix ? workspace.getText(rule.file).bytes.subarray(start, end).indexOf(written) : -1;
  if (offset < 0 || prefix.length === 0) return [];
  return [{ start: start + offset, end: start + offset + written.length, text: encodePath([...newPrefix!, '']) }];
}

/** A rule that applies at only one of a moved file's two addresses changes who can reach the file. */
function findCapturingRules(
  postMoveTree: PostMoveTree,
  site: Site,
  movedFiles: File[],
): Map<RedirectRule, UnfixableReason> {
  const rules = new Map<RedirectRule, UnfixableReason>();
  const postMoveSite = postMoveTree.getSite(site);
  for (const file of movedFiles) {
    const [before, after] = [getRouteTable(site).getAddress(file), postMoveTree.getAddress(site, file)];
    if (!before || !after) continue;
    const [oldRule, newRule] = [followRules(site, before, true).rule, followRules(postMoveSite, after, true).rule];
    if (newRule && !oldRule) rules.set(newRule, 'captured-by-redirect');
    if (oldRule && !newRule) rules.set(oldRule, 'released-from-redirect');
  }
  return rules;
}

export function retargetRules(
  workspace: Workspace,
  postMoveTree: PostMoveTree,
  sites: Site[],
  movedFiles: File[],
): RuleChange {
  const change: RuleChange = { edits: [], reservedSpans: [], unfixableReferences: [] };
  for (const site of sites.filter(({ hosting }) => hosting.rules.length > 0)) {
    const keptRules = new Set(postMoveTree.getSite(site).hosting.rules);
    const locatedRules = site.hosting.rules.filter(
      ({ sourceSpan, file }) => sourceSpan && workspace.containsPath(file.real.path),
    );
    for (const [file, rules] of Map.groupBy(locatedRules, (rule) => rule.file)) {
      const document = { file: file.real, text: workspace.getText(file) };
      const { kept = [], obsolete } = Object.groupBy(rules, (rule) => (keptRules.has(rule) ? 'kept' : 'obsolete'));
      const deletions = (obsolete ? findRuleSpans(document.text, obsolete) : []).map((span) => ({ ...span, text: '' }));
      const prefixEdits = kept.flatMap((rule) => retargetPlaceholderPrefix(workspace, postMoveTree, site, rule));
      change.edits.push(...createFileEdits(document, [...deletions, ...prefixEdits]));
      change.reservedSpans.push(
        ...createFileEdits(
          document,
          kept.map(({ sourceSpan }) => ({ ...sourceSpan!, text: '' })),
        ),
      );
    }
    for (const [{ file, sourceSpan = { start: 0, end: 0 } }, reason] of findCapturingRules(
      postMoveTree,
      site,
      movedFiles,
    )) {
      change.unfixableReferences.push(
        createUnfixableReference({ file, text: workspace.getText(file) }, sourceSpan, reason),
      );
    }
  }
  return change;
}
