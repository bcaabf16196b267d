/** Counts what a run spends, and refuses the request that would pass a limit. */

import type { Clock } from "../../base/ports.ts";
import { type Limit, LimitReached } from "./types.ts";

export interface Budget {
  budgetUsd?: number;
  maxRequests: number;
  /** In seconds. */
  timeout: number;
}

/** Money is counted in whole millionths, so that prices add up exactly. */
const MICROS = 1_000_000;

export class Meter {
  requests = 0;
  #micros = 0;
  readonly #deadline: number;

  constructor(private readonly budget: Budget, private readonly clock: Clock) {
    this.#deadline = clock.now().getTime() + budget.timeout * 1000;
  }

  get usd(): number {
    return this.#micros / MICROS;
  }

  get secondsLeft(): number {
    return (this.#deadline - this.clock.now().getTime()) / 1000;
  }

  /** Pays for one request, or throws `LimitReached`. */
  spend(usd: number): void {
    const micros = this.#micros + Math.round(usd * MICROS);
    const limit = this.#limitAt(micros);
    if (limit) throw new LimitReached(limit);
    this.#micros = micros;
    this.requests++;
  }

  #limitAt(micros: number): Limit | undefined {
    const { budgetUsd = Infinity, maxRequests } = this.budget;
    // No timer fires while a local source works, so the clock is read as well.
    if (this.secondsLeft <= 0) return "timeout";
    if (this.requests >= maxRequests) return "max-requests";
    if (micros > Math.round(budgetUsd * MICROS)) return "budget-usd";
  }
}
