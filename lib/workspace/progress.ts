/** How far a step has come. */
export interface Count {
  done: number;
  total: number;
  /** Of the work, from 0 to 1, where the items differ in size. */
  share?: number;
}

/** Hears how the work is going. */
export interface Progress {
  step(name: string, count?: Count): void;
  /** Awaited between pieces of work that keep the thread busy, so that a server can answer meanwhile. */
  pause?(): Promise<void>;
  /** Something went wrong that does not change the result. */
  warn(message: string): void;
}
