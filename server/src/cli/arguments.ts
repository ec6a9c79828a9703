import { parseArgs } from 'node:util';
import type { SelectionRequest } from '../node/open-selection.ts';
import { findSimilarName } from '../service/display.ts';
import { COMMANDS, isCommandName, type CommandName, type Flag } from './command-table.ts';

export interface Invocation {
  command: CommandName;
  operands: string[];
  /** The last value of each flag that was given. A switch has the empty string. */
  flags: Partial<Record<string, string>>;
  /** All values of each flag that was given, for a flag that may be repeated. */
  flagValues: Partial<Record<string, string[]>>;
}

export function parseCommandName(name: string): CommandName {
  if (isCommandName(name)) return name;
  const similarName = findSimilarName(name, Object.keys(COMMANDS));
  throw new Error(
    `unknown command ${name}${similarName ? `; did you mean ${similarName}?` : '. See hreflens --help.'}`,
  );
}

function validateFlagValue(name: string, { value: allowed }: Flag, value: string | undefined): void {
  if (!allowed && value !== undefined) throw new Error(`--${name} takes no value`);
  if (allowed && (!value || value.startsWith('--'))) throw new Error(`--${name} needs a value`);
  if (typeof allowed === 'object' && !allowed.includes(value!)) {
    throw new Error(`--${name} must be one of ${allowed.join(', ')}, not ${value}`);
  }
}

export function parseArguments(command: CommandName, args: string[]): Invocation {
  const knownFlags: Record<string, Flag> = COMMANDS[command].flags;
  const options = Object.fromEntries(
    Object.entries(knownFlags).map(([name, { value }]) => [name, { type: value ? 'string' : 'boolean' } as const]),
  );
  const { tokens, positionals } = parseArgs({ args, options, tokens: true, strict: false, allowPositionals: true });
  const invocation: Invocation = { command, operands: positionals, flags: {}, flagValues: {} };
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const { name, rawName, value } = token;
    if (!Object.hasOwn(knownFlags, name)) {
      const similarName = findSimilarName(name, Object.keys(knownFlags));
      const advice = similarName ? `; did you mean --${similarName}?` : `. See hreflens ${command} --help.`;
      throw new Error(`unknown flag ${rawName}${advice}`);
    }
    validateFlagValue(name, knownFlags[name]!, value);
    invocation.flags[name] = value ?? '';
    (invocation.flagValues[name] ??= []).push(value ?? '');
  }
  return invocation;
}

export const hasFlag = ({ flags }: Invocation, name: string): boolean => flags[name] !== undefined;

/** Throws if `name` was given together with one of `otherNames`. */
export function rejectCombination(invocation: Invocation, name: string, otherNames: string[]): void {
  const otherName = hasFlag(invocation, name) && otherNames.find((each) => hasFlag(invocation, each));
  if (otherName) throw new Error(`--${name} cannot be combined with --${otherName}`);
}

export function toSelectionRequest({ operands, flags, flagValues }: Invocation): SelectionRequest {
  const { root, url, host } = flags;
  return {
    paths: operands,
    root,
    url,
    host,
    exclude: flagValues.exclude,
    staged: flags.staged !== undefined,
    ownsProcess: true,
  };
}
