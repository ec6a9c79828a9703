// Applies the rules to one link.
import { isAtLeast, type Level } from '../../../shared/problems.ts';
import { TEMPLATED } from '../languages/records.ts';
import { isSuppressed, type LinkCheck } from '../resolver/check-link.ts';
import { BROKEN_LINK_RULES, type ActiveRules } from './registry.ts';
import type { LinkRule, Problem } from './rule.ts';

/** A problem without its position. */
export interface Finding {
  rule: LinkRule;
  level: Level;
  message: string;
}

export const isErrorOrWarning = (level: Level): boolean => isAtLeast(level, 'warning');

/** Returns `undefined` if no rule applies, and an empty list if every rule that applies is off or suppressed. */
export function getFindings(linkCheck: LinkCheck, rules: ActiveRules): Finding[] | undefined {
  const { link, ruleId, isIgnored } = linkCheck;
  if (isIgnored) return undefined;
  let findings = ruleId && appendFinding([], BROKEN_LINK_RULES[ruleId], linkCheck, rules);
  if (link.role.isConfiguration) return findings;
  // The other rules read the link as a URL.
  const isSpecifier = link.role.scriptImport && !link.reference.hasHost;
  if (link.writing === TEMPLATED || link.role.mayNotBeUrl || isSpecifier) return findings;
  for (const rule of rules.link) {
    if (rule.check(linkCheck) !== undefined) findings = appendFinding(findings ?? [], rule, linkCheck, rules);
  }
  return findings;
}

/** A link gets at most one error or warning. */
function appendFinding(findings: Finding[], rule: LinkRule, linkCheck: LinkCheck, rules: ActiveRules): Finding[] {
  const { document, start } = linkCheck.link;
  const level = rules.getLevel(rule.code);
  if (!level || isSuppressed(document.scan, start, rule.code)) return findings;
  if (isErrorOrWarning(level) && findings.some((other) => isErrorOrWarning(other.level))) return findings;
  return [...findings, { rule, level, message: rule.check(linkCheck)! }];
}

export function toProblem({ rule, level, message }: Finding, linkCheck: LinkCheck): Problem {
  const { start, end } = linkCheck.link;
  return { start, end, code: rule.code, level, message, linkCheck, fixes: () => rule.fixes?.(linkCheck) ?? [] };
}
