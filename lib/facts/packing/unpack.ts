/** Reads facts from the form that `format.ts` describes. Empty lists are shared, so facts must never change. */

import { NaturalReader } from "../../base/naturals.ts";
import { fromJsonBytes, splitSections } from "../../base/sections.ts";
import type { CodeFacts } from "../../languages/facts.ts";
import { joinCode, type Outline } from "../outline.ts";
import type { Body } from "../outline.ts";
import type { FileFacts, FileSummary } from "../types.ts";
import * as format from "./format.ts";
import { SHAPES } from "./shapes.ts";

const NO_ITEMS: unknown[] = [];

export function unpackOutline(packed: Uint8Array): Outline {
  return new Reader(packed).next() as Outline;
}

export function unpackBody(packed: Uint8Array): Body {
  return new Reader(packed).next() as Body;
}

export function unpackCode({ outline, body }: format.FactParts): CodeFacts {
  return joinCode(unpackOutline(outline), unpackBody(body));
}

/** All the facts of one file. */
export function unpackFacts(packed: format.PackedFacts): FileFacts {
  const parts = format.partsOf(packed);
  const { code, ...others } = fromJsonBytes<FileSummary>(parts.summary);
  return {
    ...others,
    ...parts.catalog.length > 0 && { catalog: fromJsonBytes(parts.catalog) },
    ...code && { code: unpackCode(parts) },
  };
}

class Reader {
  readonly #codes: NaturalReader;
  readonly #strings: string[];

  constructor(packed: Uint8Array) {
    const [codes, strings] = splitSections(packed);
    this.#codes = new NaturalReader(codes);
    this.#strings = fromJsonBytes(strings);
  }

  readonly next = (): unknown => {
    const code = this.#codes.read();
    const operand = code >> format.TAG_BITS;
    switch (code & (1 << format.TAG_BITS) - 1) {
      case format.INTEGER:
        return operand;
      case format.STRING:
        return this.#strings[operand];
      case format.SHAPE:
        return SHAPES[operand](this.next);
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

  /** A list that grew by `push` would keep room for sixteen more items. */
  #list(length: number): unknown[] {
    if (length === 0) return NO_ITEMS;
    if (length === 1) return [this.next()];
    if (length === 2) return [this.next(), this.next()];
    const items = new Array(length);
    for (let index = 0; index < length; index++) items[index] = this.next();
    return items;
  }

  /** The keys are those of plumb's own types, never text from a file. */
  #entries(count: number): object {
    const object: Record<string, unknown> = {};
    while (count-- > 0) object[this.next() as string] = this.next();
    return object;
  }
}
