/**
 * Wraps `refresh` so that runs never overlap: calls that come during one run cause one more after it. A burst of
 * changes thus costs the server two requests, and an old response never replaces a newer one.
 */
export function serializeRefresh(refresh: () => Promise<void>, onError: (error: Error) => void): () => void {
  let isRunning = false;
  let isStale = false;
  async function run(): Promise<void> {
    isRunning = true;
    while (isStale) {
      isStale = false;
      await refresh().catch(onError);
    }
    isRunning = false;
  }
  return () => {
    isStale = true;
    if (!isRunning) void run();
  };
}
