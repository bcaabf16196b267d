/** Tells two spellings of one name from two names, by the cosine of their character n-gram vectors. */

import { countBy, sumBy } from "../../base/collections.ts";

const GRAM = 3;
const SAME_FROM = 0.92;

/** A name, prepared to be compared many times. */
export interface NameVector {
  grams: ReadonlyMap<string, number>;
  length: number;
  /** `HTTP/1.1` and `HTTP/2` are two things however long the rest of their names is. */
  numbers: string;
}

/** Case, accents, punctuation and the order of words do not count. `+` and `#` do, for the sake of `C++` and `C#`. */
export function vectorOf(name: string): NameVector {
  const plain = name.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  const grams = countBy((plain.match(/[\p{L}\p{M}\p{N}+#]+/gu) ?? []).flatMap(gramsOf), (gram) => gram);
  const length = Math.sqrt(sumBy(grams.values(), (count) => count ** 2));
  return { grams, length, numbers: `${plain.match(/\p{N}+/gu)}` };
}

function gramsOf(word: string): string[] {
  const padded = [..." " + word + " "];
  return padded.slice(GRAM - 1).map((_, start) => padded.slice(start, start + GRAM).join(""));
}

/** Whether two names are spellings of one. */
export function isSameName(a: NameVector, b: NameVector): boolean {
  const product = sumBy(a.grams, ([gram, count]) => count * (b.grams.get(gram) ?? 0));
  return a.numbers === b.numbers && product / (a.length * b.length) >= SAME_FROM;
}
