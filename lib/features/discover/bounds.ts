/** The bounds on time, and the way in which a case ends early. */

import type { Clock } from "../../base/ports.ts";
import type { Case } from "./report.ts";

const MINUTE = 60_000;

/** Times are in milliseconds. */
export const RUN_BOUNDS = { workers: 4, run: 15 * MINUTE, clone: 2 * MINUTE, observation: 3 * MINUTE };

/** Ends one case while the rest go on. The message is stored, so it holds nothing that differs between machines. */
export class CaseFailure extends Error {
  override name = "CaseFailure";

  constructor(reason: string, readonly limit?: string, readonly status: Case["status"] = "incomplete") {
    super(reason);
  }
}

/** The failure of a case whose files did not stay as they were first read. */
export function unstable(reason: string): CaseFailure {
  return new CaseFailure(reason, undefined, "unstable");
}

/** When a piece of work has to end: after its own time, or with the work that it is part of. */
export class Deadline {
  readonly #end: number;

  constructor(
    private readonly clock: Clock,
    private readonly work: "run" | "clone" | "observation",
    private readonly outer?: Deadline,
  ) {
    this.#end = clock.now().getTime() + RUN_BOUNDS[work];
  }

  /** The deadline of a part of this work that starts now. */
  startPart(work: "clone" | "observation"): Deadline {
    return new Deadline(this.clock, work, this);
  }

  /** In milliseconds. */
  get remaining(): number {
    return Math.min(this.#end - this.clock.now().getTime(), this.outer?.remaining ?? Infinity);
  }

  /** Names whichever deadline comes first. */
  failure(): CaseFailure {
    if (this.outer && this.outer.#end <= this.#end) return this.outer.failure();
    return new CaseFailure(
      `the ${this.work} took more than ${RUN_BOUNDS[this.work] / MINUTE} minutes`,
      `${this.work}_deadline`,
    );
  }

  /** Throws once the time is up. */
  check(): void {
    if (this.remaining <= 0) throw this.failure();
  }
}
