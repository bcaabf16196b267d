import { splitSections } from "../../base/sections.ts";

/**
 * The form in which a file's facts leave a parser and wait in the cache: a quarter of the size of their JSON, and several
 * times as fast to read. It is private to one build of plumb.
 *
 * It has a section for each of the `FactParts`. The outline and the body have two each: their values as numbers, outer
 * before inner, and then as JSON the strings that those numbers refer to.
 */
export type PackedFacts = Uint8Array;

/** A part that the file does not have is empty. The first two are JSON. */
export type FactParts = Record<"summary" | "catalog" | "outline" | "body" | "words", Uint8Array>;

export function partsOf(packed: PackedFacts): FactParts {
  const [summary, catalog, outline, body, words] = splitSections(packed);
  return { summary, catalog, outline, body, words };
}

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
