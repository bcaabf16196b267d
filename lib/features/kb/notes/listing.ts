/** Fingerprints runs of lines. How they are made is part of the format of `anchors.yaml`, and cannot change. */

import type { Span } from "../../../base/cite.ts";
import { sha256 } from "../../../base/hash.ts";
import { dedented, linesOf } from "../../../base/text.ts";
import type { Mark } from "./anchors.ts";

export type Fingerprint = NonNullable<Mark["code"]>;

const HASH_DIGITS = 16;
const CONTEXT_LINES = 3;

/** The lines of one file, in which a fingerprint can be taken and looked for. */
export class Listing {
  readonly #lines: string[];
  /** The size of the first n lines. It rules out nearly every place without hashing it. */
  readonly #sizes = [0];

  /** `text` has its secrets masked, so that no hash can be used to guess one. */
  constructor(text: string) {
    this.#lines = linesOf(text);
    for (const line of this.#lines) this.#sizes.push(this.#sizes.at(-1)! + line.trim().length);
  }

  fingerprint(span: Span): Fingerprint {
    const { start, end } = span;
    return { hash: this.#hash(span), lines: end - start + 1, size: this.#size(span), around: this.around(span) };
  }

  /** A hash of the lines before and after, which tells equal runs apart. */
  around({ start, end }: Span): string {
    const before = this.#lines.slice(Math.max(0, start - 1 - CONTEXT_LINES), start - 1);
    return digest([...before, "\0", ...this.#lines.slice(end, end + CONTEXT_LINES)]);
  }

  /** Every run of lines with this fingerprint, whatever is around it. */
  find({ hash, lines, size }: Fingerprint): Span[] {
    const found: Span[] = [];
    for (let start = 1, end = lines; end <= this.#lines.length; start++, end++) {
      if (this.#size({ start, end }) === size && this.#hash({ start, end }) === hash) found.push({ start, end });
    }
    return found;
  }

  #size({ start, end }: Span): number {
    return this.#sizes[end] - this.#sizes[start - 1];
  }

  #hash({ start, end }: Span): string {
    return digest(this.#lines.slice(start - 1, end));
  }
}

function digest(lines: readonly string[]): string {
  return sha256(dedented(lines).join("\n")).slice(0, HASH_DIGITS);
}
