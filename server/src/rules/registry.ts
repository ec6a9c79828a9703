import { isAtLeast, type Code, type Level } from '../../../shared/problems.ts';
import type { Configuration } from '../site/configuration.ts';
import type { BrokenRuleId } from '../resolver/resolution.ts';
import { baseDuplicate, baseLate, baseMovesFragment, baseNoSlash, baseTarget } from './base.ts';
import { deadLink, movedLink } from './external.ts';
import { missingFragment, missingText } from './fragments.ts';
import { absoluteSelfLink, needsAbsolute, nonCanonical, schemeRelative } from './origins.ts';
import { duplicateId, legacyAnchor } from './ids.ts';
import { malformedLink } from './malformed.ts';
import { aboveRoot, emptyUrl, hostDependent, placeholderLink, redirected, unencoded } from './paths.ts';
import type { DocumentRule, LinkRule, Rule } from './rule.ts';
import {
  blobUrl,
  credentials,
  dataNavigation,
  fileUrl,
  javascriptUrl,
  mailtoFormat,
  mixedContent,
  telFormat,
} from './schemes.ts';
import { caseMismatch, invalidUrl, missingFile, outsideSite } from './targets.ts';
import { unfinishedMigration } from './unfinished-migration.ts';

/**
 * Where two errors or warnings apply to one link, only the earlier rule is reported. After a change to this list, run
 * `npm run manifest`.
 */
export const RULES: Rule[] = [
  missingFile,
  caseMismatch,
  invalidUrl,
  malformedLink,
  missingFragment,
  missingText,
  outsideSite,
  baseMovesFragment,
  deadLink,
  baseDuplicate,
  baseLate,
  baseNoSlash,
  fileUrl,
  blobUrl,
  credentials,
  mixedContent,
  dataNavigation,
  needsAbsolute,
  unfinishedMigration,
  redirected,
  movedLink,
  hostDependent,
  aboveRoot,
  unencoded,
  emptyUrl,
  duplicateId,
  schemeRelative,
  javascriptUrl,
  mailtoFormat,
  telFormat,
  absoluteSelfLink,
  nonCanonical,
  legacyAnchor,
  placeholderLink,
  baseTarget,
];

export const BROKEN_LINK_RULES = Object.fromEntries(
  RULES.filter(({ kind }) => kind === 'broken').map((rule) => [rule.code, rule]),
) as Record<BrokenRuleId, LinkRule>;

export interface ActiveRules {
  /** Returns `undefined` for a rule that is off or below the threshold. */
  getLevel(code: Code): Level | undefined;
  link: LinkRule[];
  document: DocumentRule[];
}

export function getActiveRules(configuration: Configuration, threshold: Level): ActiveRules {
  const levels = new Map<Code, Level>();
  for (const { code, defaultLevel } of RULES) {
    const level = configuration.rules?.[code] ?? defaultLevel;
    if (level !== 'off' && isAtLeast(level, threshold)) levels.set(code, level);
  }
  const rules = RULES.filter(({ code }) => levels.has(code));
  return {
    getLevel: (code) => levels.get(code),
    link: rules.filter((rule): rule is LinkRule => rule.kind === 'link'),
    document: rules.filter((rule) => rule.kind === 'document'),
  };
}
