/** How much each term and name of a task counts, by the part that it stands in. */

import { add, type Query } from "./scoring.ts";
import type { Task } from "./task.ts";

export interface Queries {
  text: Query;
  /** The same, with the phrases. */
  path: Query;
  area: Query;
  names: Query;
}

/** A title is chosen word by word. Code is mostly what it takes to set the fault up, but its names are exact. */
const SHARES = [
  { part: "title", ofTerms: 1, ofNames: 1 },
  { part: "prose", ofTerms: 0.3, ofNames: 0.5 },
  { part: "code", ofTerms: 0.12, ofNames: 0.5 },
] as const;
/** A term that is repeated counts for more, up to this many times. */
const MOST_REPEATS = 3;

export function queriesOf(task: Task): Queries {
  const text = new Map<string, number>(), phrases = new Map<string, number>(), names = new Map<string, number>();
  for (const { part, ofTerms, ofNames } of SHARES) {
    const wording = task[part];
    for (const [term, count] of wording.terms) {
      add(text, term, ofTerms * MOST_REPEATS * count / (count + MOST_REPEATS - 1));
    }
    for (const phrase of wording.phrases) add(phrases, phrase, ofTerms);
    for (const name of wording.names) add(names, name, ofNames);
  }
  return { text, path: new Map([...phrases, ...text]), area: new Map(task.area.map((term) => [term, 1])), names };
}
