/** Which lines of one file have each key, as bytes that are searched without being decoded. */

import { NaturalReader, NaturalWriter } from "../../../base/naturals.ts";
import { joinSections, splitSections } from "../../../base/sections.ts";
import { packKeys, positionOf, unpackKeys } from "../../../store/key_set.ts";

/**
 * Three sections: the keys in order; where the run of each starts; and the runs, each a count and then the steps from
 * line to line. The lines of a key must ascend, and may repeat.
 */
export function packPostings(postings: ReadonlyMap<number, readonly number[]>): Uint8Array {
  const keys = packKeys(postings.keys()), runs = new NaturalWriter();
  const starts = unpackKeys(keys).map((key) => {
    const lines = postings.get(key)!, start = runs.bytes.length;
    runs.write(lines.length);
    lines.forEach((line, index) => runs.write(line - (index > 0 ? lines[index - 1] : 0)));
    return start;
  });
  return joinSections([keys, new Uint8Array(starts.buffer), runs.bytes]);
}

export class Postings {
  readonly #keys: Int32Array;
  readonly #starts: Int32Array;
  readonly #runs: Uint8Array;

  constructor(bytes: Uint8Array) {
    const [keys, starts, runs] = splitSections(bytes);
    this.#keys = unpackKeys(keys);
    this.#starts = unpackKeys(starts);
    this.#runs = runs;
  }

  count(key: number): number {
    return this.#runOf(key)?.read() ?? 0;
  }

  linesWith(key: number): number[] {
    const run = this.#runOf(key), lines: number[] = [];
    if (run) { for (let left = run.read(), line = 0; left > 0; left--) lines.push(line += run.read()); }
    return lines;
  }

  #runOf(key: number): NaturalReader | undefined {
    const position = positionOf(this.#keys, key);
    return position === -1 ? undefined : new NaturalReader(this.#runs.subarray(this.#starts[position]));
  }
}
