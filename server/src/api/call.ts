// What the API's functions share: validation, opening the workspace, and yielding to the event loop.
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { inspect } from 'node:util';
import { openSelection, type SelectionRequest } from '../node/open-selection.ts';
import type { Selection } from '../service/selection.ts';
import { maskSecrets } from '../service/display.ts';
import type { CommonOptions } from './options.ts';

/** How long a call blocks the event loop before it yields, unless one step takes longer. */
const TIME_SLICE_MS = 10;

export function requireOption(isValid: boolean, name: string, expected: string, value: unknown): void {
  if (!isValid) {
    throw new TypeError(`the option "${name}" must be ${expected}, but it is ${maskSecrets(inspect(value))}`);
  }
}

export function requireStrings(name: string, value: unknown): void {
  const isValid = value === undefined || (Array.isArray(value) && value.every((item) => typeof item === 'string'));
  requireOption(isValid, name, 'an array of strings', value);
}

/** Lets other work run, then throws if `signal` was aborted meanwhile. */
export async function yieldOrAbort(signal: AbortSignal | undefined): Promise<void> {
  await yieldToEventLoop();
  signal?.throwIfAborted();
}

/** Throws unless `options` is an object whose options that are single strings have that type. */
export function requireOptions(options: unknown): void {
  const isObject = typeof options === 'object' && options !== null && !Array.isArray(options);
  requireOption(isObject, 'options', 'an object', options);
  for (const name of ['cwd', 'root', 'url', 'host', 'target']) {
    const value = (options as Record<string, unknown>)[name];
    requireOption(value === undefined || typeof value === 'string', name, 'a string', value);
  }
}

export async function openCallSelection(options: CommonOptions, request: SelectionRequest): Promise<Selection> {
  requireStrings('paths', request.paths);
  const { cwd, root, url, host, signal, onWarning } = options;
  signal?.throwIfAborted();
  const selection = openSelection({ ...request, cwd, root, url, host }, { onWarning, onError: onWarning });
  await yieldOrAbort(signal);
  return selection;
}

/** Iterates over `results`, which does the work, in time slices. */
export async function collectResults<Result>(results: Iterable<Result>, signal?: AbortSignal): Promise<Result[]> {
  const collected: Result[] = [];
  let deadline = performance.now() + TIME_SLICE_MS;
  for (const result of results) {
    collected.push(result);
    if (performance.now() < deadline && !signal?.aborted) continue;
    await yieldOrAbort(signal);
    deadline = performance.now() + TIME_SLICE_MS;
  }
  return collected;
}
