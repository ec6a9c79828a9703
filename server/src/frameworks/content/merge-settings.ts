import { isPlainObject, UNKNOWN } from '../evaluation/values.ts';

/** Merges two configuration files at every depth. A list or a scalar of `overrides` replaces that of `base`. */
export function mergeSettings(base: unknown, overrides: unknown): unknown {
  if (base === UNKNOWN) return base;
  if (!isPlainObject(base) || !isPlainObject(overrides)) return overrides ?? base;
  return {
    ...base,
    ...Object.fromEntries(Object.entries(overrides).map(([key, value]) => [key, mergeSettings(base[key], value)])),
  };
}
