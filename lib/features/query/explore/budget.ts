/** How much an answer of `explore` may take, and how that is counted. */

import { sumBy } from "../../../base/collections.ts";

export const EXPLORE_BUDGET = 4000;

/** No model's tokenizer is at hand. This is low for numbered source; see docs/measurements.md. */
const BYTES_PER_TOKEN = 3.3;

const encoder = new TextEncoder();

export function tokensIn(lines: readonly string[]): number {
  return sumBy(lines, (line) => encoder.encode(line).length + 1) / BYTES_PER_TOKEN;
}
