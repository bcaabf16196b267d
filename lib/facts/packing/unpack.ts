/** Reads facts from the form that `format.ts` describes. What files have alike they share, so facts must never change. */

import { NaturalReader } from "../../base/naturals.ts";
import { fromJsonBytes, splitSections } from "../../base/sections.ts";
import type { CodeFacts } from "../../languages/facts.ts";
import type { FileFacts } from "../types.ts";
import * as format from "./format.ts";
import { SHAPES } from "./shapes.ts";

const NO_ITEMS: unknown[] = [];
/** The expressions that say nothing of where they stand. */
const PLACELESS: readonly unknown[] = ["text", "literal", "unknown", "self"];
const IS_PLACELESS = SHAPES.map((make) => PLACELESS.includes(make(() => undefined).is));

/** Unpacks the files of one codebase. */
export class Unpacker {
  /** The placeless expressions so far, by shape and value. */
  readonly #shared = SHAPES.map(() => new Map<unknown, object>());
  #codes = new NaturalReader(new Uint8Array());
  #strings: string[] = [];

  unpack(packed: format.PackedFacts): FileFacts {
    const [codes, trailer] = splitSections(packed);
    const [strings, others] = fromJsonBytes<format.Trailer>(trailer);
    this.#codes = new NaturalReader(codes);
    this.#strings = strings;
    const code = this.#next() as CodeFacts | undefined;
    return code ? { ...others, code } : others;
  }

  readonly #next = (): unknown => {
    const code = this.#codes.read();
    const operand = code >> format.TAG_BITS;
    switch (code & (1 << format.TAG_BITS) - 1) {
      case format.INTEGER:
        return operand;
      case format.STRING:
        return this.#strings[operand];
      case format.SHAPE:
        return IS_PLACELESS[operand] ? this.#placeless(operand) : SHAPES[operand](this.#next);
      case format.LIST:
        return this.#list(operand);
      case format.CONSTANT:
        return format.CONSTANTS[operand];
      case format.NUMBER:
        return Number(this.#strings[operand]);
      default:
        return this.#entries(operand);
    }
  };

  #placeless(shape: number): object {
    const expr = SHAPES[shape](this.#next);
    const known = this.#shared[shape].get(expr.value);
    if (!known) this.#shared[shape].set(expr.value, expr);
    return known ?? expr;
  }

  /** A list that grew by `push` would keep room for sixteen more items. */
  #list(length: number): unknown[] {
    if (length === 0) return NO_ITEMS;
    if (length === 1) return [this.#next()];
    if (length === 2) return [this.#next(), this.#next()];
    const items = new Array(length);
    for (let index = 0; index < length; index++) items[index] = this.#next();
    return items;
  }

  /** The keys are those of plumb's own types, never text from a file. */
  #entries(count: number): object {
    const object: Record<string, unknown> = {};
    while (count-- > 0) object[this.#next() as string] = this.#next();
    return object;
  }
}

/** The facts of one file. */
export function unpackFacts(packed: format.PackedFacts): FileFacts {
  return new Unpacker().unpack(packed);
}
