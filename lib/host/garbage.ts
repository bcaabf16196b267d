/** The engine's flags suit a run of seconds, and would let a server's garbage pile up over a thousand edits. */

const UPDATES_BETWEEN_COLLECTIONS = 25;

/** Gives a function to call after each update. It does nothing unless plumb was started with its usual flags. */
export function periodicCollector(): () => void {
  let updates = 0;
  return () => {
    // After the answer, which should not wait for it.
    if (++updates % UPDATES_BETWEEN_COLLECTIONS === 0) setTimeout(() => (globalThis as { gc?(): void }).gc?.());
  };
}
