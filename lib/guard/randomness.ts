/** Tells what people write from what a generator writes, by how often its characters follow each other in source code. */

import * as z from "zod";
import data from "../../policies/character_pairs.json" with { type: "json" };
import { loadPolicy } from "../base/policy.ts";
import { ALPHABET, EVEN_ODDS, PLACES } from "./character_pairs.ts";

const row = z.string().length(ALPHABET.length).regex(/^[\da-f]+$/);
const schema = z.strictObject({ columns: z.literal(ALPHABET), rows: z.array(row).length(ALPHABET.length) });
const CELLS = loadPolicy("character_pairs", schema, data).rows.join("");
const BITS = new Int8Array(CELLS.length).map((_, i) => parseInt(CELLS[i], 16) - EVEN_ODDS);

/** The odds against text, in bits, at which a word or a stretch of it counts as random. */
const RANDOM_WORD = 12;
const RANDOM_STRETCH = 26;

/** Whether chance explains `text`, or a long stretch of it, far better than writing does. */
export function looksRandom(text: string): boolean {
  let total = 0, stretch = 0, previous = 0;
  for (let i = 0; i <= text.length; i++) {
    const code = i < text.length ? text.charCodeAt(i) : 0;
    const place = code < 128 ? PLACES[code] : 0;
    const bits = previous === 0 && place === 0 ? 0 : BITS[previous * ALPHABET.length + place];
    total -= bits;
    stretch = stretch > bits ? stretch - bits : 0;
    if (stretch >= RANDOM_STRETCH) return true;
    previous = place;
  }
  return total >= RANDOM_WORD;
}

/**
 * Whether any word of `text` may look random or be a long hexadecimal number. Nearly all text has none, and this one
 * pass spares it every further test.
 */
export function mayHoldRandomWord(text: string): boolean {
  let total = 0, stretch = 0, previous = 0, length = 0, hexadecimal = 0;
  for (let i = 0; i <= text.length; i++) {
    const code = i < text.length ? text.charCodeAt(i) : 0;
    const place = code < 128 ? PLACES[code] : 0;
    if (previous === 0 && place === 0) continue;
    const bits = BITS[previous * ALPHABET.length + place];
    total -= bits;
    stretch = stretch > bits ? stretch - bits : 0;
    hexadecimal = (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 102) ? hexadecimal + 1 : 0;
    if (stretch >= RANDOM_STRETCH || hexadecimal >= 16) return true;
    if (place !== 0) length++;
    else if (length >= 4 && total >= RANDOM_WORD) return true;
    else total = length = 0;
    previous = place;
  }
  return false;
}
