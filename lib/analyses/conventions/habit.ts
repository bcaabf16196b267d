import type { Cite } from "../../base/cite.ts";
import { countBy } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";

/** One choice that was made in one place. */
export interface Observation {
  value: string;
  /** The definition or import that it was seen in; missing for a whole file. */
  subject?: string;
  cite: Cite;
}

/** What is usually done about one thing, and where it is not. */
export interface Habit {
  topic: string;
  usual: string;
  /** How many cases follow it, and the first of them. */
  following: number;
  example?: Observation;
  exceptions: Observation[];
}

/** Fewer cases show no habit. */
const FEWEST_CASES = 3;

/** The commonest value among the observations, or the one given. Empty when there are too few of them. */
export function habitOf(
  topic: string,
  observations: readonly Observation[],
  usual = commonestOf(observations),
): Habit[] {
  if (observations.length < FEWEST_CASES || usual === undefined) return [];
  const exceptions = observations.filter(({ value }) => value !== usual);
  const example = observations.find(({ value }) => value === usual);
  return [{ topic, usual, following: observations.length - exceptions.length, example, exceptions }];
}

/** The value that most observations have. */
function commonestOf(observations: readonly { value: string }[]): string | undefined {
  return sortedBy(countBy(observations, ({ value }) => value), ([, count]) => -count, ([value]) => value)[0]?.[0];
}

/** The share of cases that follow a habit, rounded down so that 100 means all. */
export function consistencyOf({ following, exceptions }: Pick<Habit, "following" | "exceptions">): number {
  return Math.floor(100 * following / (following + exceptions.length));
}
