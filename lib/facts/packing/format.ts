/**
 * The form in which a file's facts leave a parser and wait in the cache: a quarter of the size of their JSON, and several
 * times as fast to read. It is private to one build of plumb.
 *
 * It has two sections. The first spells the facts of the code as numbers, outer value before inner. The second is
 * JSON, with the strings that those numbers refer to and all other facts.
 */

import type { FileFacts } from "../types.ts";

export type PackedFacts = Uint8Array;

export type Trailer = [strings: string[], others: Omit<FileFacts, "code">];

/** The lowest bits of a number are one of the tags below, and the rest is its operand. */
export const TAG_BITS = 3;
export const LARGEST_OPERAND = 2 ** (31 - TAG_BITS) - 1;

/** An index into `CONSTANTS`. */
export const CONSTANT = 0;
export const INTEGER = 1;
/** An index into the strings. */
export const STRING = 2;
/** Any other number, by the index of its spelling. */
export const NUMBER = 3;
/** The number of items, which follow. */
export const LIST = 4;
/** An index into `SHAPES`. The values of the shape's keys follow. */
export const SHAPE = 5;
/** The number of entries of an object that fits no shape. Each key and value follows. */
export const ENTRIES = 6;

export const CONSTANTS: readonly unknown[] = [undefined, null, false, true];
