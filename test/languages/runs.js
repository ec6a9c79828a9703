/** fast-check's parameters: `count` seeded runs, and a hundred times as many with HREFLENS_LONG=1. */
export const runs = (count) => ({ seed: 9, numRuns: process.env.HREFLENS_LONG ? 100 * count : count });
