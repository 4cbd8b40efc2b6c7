/**
 * Runs a job that never rejects, one run at a time. All calls that come during a run are covered by
 * one more, and each call ends with the run that covers it.
 */
export function latest(job: () => Promise<void>): () => Promise<void> {
  let running = Promise.resolve();
  let next: Promise<void> | undefined;
  return () =>
    (next ??= running.then(() => {
      next = undefined;
      running = job();
      return running;
    }));
}
