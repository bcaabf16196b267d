/** The indexing that a server starts with, which in a large codebase takes longer than a client waits for a call. */

import { setImmediate as nextTurn } from "node:timers/promises";
import { once } from "../../lib/base/collections.ts";
import { messageOf } from "../../lib/base/errors.ts";
import type { Count, Progress } from "../../lib/workspace/progress.ts";

const LONGEST_BUSY_MILLISECONDS = 200;
const REPORT_MILLISECONDS = 1000;

export class FirstIndex implements Progress {
  /** Starts the work, once, and resolves when it has ended. If it failed, the next call meets that failure itself. */
  readonly build: () => Promise<void>;
  #status = "reading files";
  #hasEnded = false;
  #pausedAt = performance.now();

  constructor(work: (progress: Progress) => Promise<void>, readonly warn: Progress["warn"]) {
    this.build = once(async () => {
      await work(this).catch((error) => warn(`Indexing failed: ${messageOf(error)}`));
      this.#hasEnded = true;
    });
  }

  /** How far it has come, such as `parsing, 120 of 4000 files`. */
  get status(): string {
    return this.#status;
  }

  /** Whether the work ends within `milliseconds`, which may be infinite. `report` is called each second meanwhile. */
  async endsWithin(milliseconds: number, report?: (reports: number) => void): Promise<boolean> {
    if (this.#hasEnded) return true;
    const deadline = performance.now() + milliseconds, late = Promise.withResolvers<void>();
    let reports = 0;
    const timer = setInterval(
      () => performance.now() < deadline ? report?.(++reports) : late.resolve(),
      Math.min(milliseconds, REPORT_MILLISECONDS),
    );
    await Promise.race([this.build(), late.promise]);
    clearInterval(timer);
    return this.#hasEnded;
  }

  step(name: string, count?: Count): void {
    this.#status = name.toLowerCase() + (count ? `, ${count.done} of ${count.total} files` : "");
  }

  async pause(): Promise<void> {
    if (performance.now() - this.#pausedAt < LONGEST_BUSY_MILLISECONDS) return;
    await nextTurn();
    this.#pausedAt = performance.now();
  }
}
