/** The tokens of one tag of a template, which are taken from first to last. */

import { type Expr, text } from "../expr.ts";

export interface Token {
  text: string;
  offset: number;
}

/** The rest of a longer tag is left unread, which also bounds how deep its expressions nest. */
const MOST_TOKENS = 400;

export class Tokens {
  readonly #tokens: Token[];
  #next = 0;

  /** `code` starts at the offset `from` of its file. */
  constructor(code: string, private readonly from: number, pattern: RegExp) {
    this.#tokens = code.matchAll(pattern).take(MOST_TOKENS)
      .map(({ 0: text, index }) => ({ text, offset: from + index })).toArray();
  }

  /** Empty past the end. */
  peek(ahead = 0): string {
    return this.#tokens[this.#next + ahead]?.text ?? "";
  }

  take(): Token {
    return this.#tokens[this.#next++] ?? { text: "", offset: this.from };
  }

  /** Takes the next token if it is one of these. */
  accept(...texts: string[]): boolean {
    const isNext = texts.includes(this.peek());
    if (isNext) this.#next++;
    return isNext;
  }

  /** Whether no space stands before a token that is still to come. */
  isAdjacent(ahead = 0): boolean {
    const at = this.#next + ahead, before = this.#tokens[at - 1];
    return before !== undefined && before.offset + before.text.length === this.#tokens[at]?.offset;
  }
}

/** The value of a token that is a string or a number. */
export function constantIn({ text: written }: Token): Expr | undefined {
  if (/^["'`]./.test(written)) return text(written.slice(1, -1));
  return /^\d/.test(written) ? { is: "literal", value: written.slice(0, 20) } : undefined;
}
