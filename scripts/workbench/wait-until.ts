import { setTimeout } from 'node:timers/promises';

export const TIMEOUT_MS = 60_000;

/** Retries `attempt` until it succeeds: the workbench, the extension host and the server each take their own time. */
export async function waitUntil<Result>(
  attempt: () => Result | Promise<Result>,
  timeoutMs = TIMEOUT_MS,
): Promise<Result> {
  for (const deadline = Date.now() + timeoutMs; ; await setTimeout(100)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
