import { DEFAULT_LEVELS } from './default-levels.ts';

export { DEFAULT_LEVELS };

export const LEVELS = ['error', 'warning', 'info', 'hint'] as const;
export type Level = (typeof LEVELS)[number];

export const isAtLeast = (level: Level, threshold: Level): boolean =>
  LEVELS.indexOf(level) <= LEVELS.indexOf(threshold);

export type Code = keyof typeof DEFAULT_LEVELS;
export const CODES = Object.keys(DEFAULT_LEVELS) as Code[];
