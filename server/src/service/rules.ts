import type { Level } from '../../../shared/problems.ts';
import { RULES } from '../rules/registry.ts';

export interface RuleDescription {
  code: string;
  title: string;
  defaultLevel: Level;
}

export const listRules = (): RuleDescription[] =>
  RULES.map(({ code, title, defaultLevel }) => ({ code, title, defaultLevel }));
