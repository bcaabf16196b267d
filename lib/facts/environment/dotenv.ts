/** `.env` files and their examples. Only the names are kept. */

import { citeLine } from "../../base/cite.ts";
import { nameOf } from "../../base/paths.ts";
import { linesOf } from "../../base/text.ts";
import type { EnvMention } from "./types.ts";

const ASSIGNMENT = /^(#+\s*)?(?:export\s+)?([A-Za-z_]\w*)\s*=\s*(["'`]?)/;

export function read(path: string, text: string): EnvMention[] {
  const source = /example|sample|template|dist|defaults/i.test(nameOf(path)) ? "example" : "dotenv";
  const mentions: EnvMention[] = [];
  let openQuote = "";
  linesOf(text).forEach((written, index) => {
    const line = written.trim();
    if (openQuote) {
      if (closes(line, openQuote)) openQuote = "";
      return;
    }
    const [head, comment, name, quote] = ASSIGNMENT.exec(line) ?? [];
    // An example shows an optional variable by commenting it out.
    if (!head || (comment && (source !== "example" || /[a-z]/.test(name)))) return;
    if (!comment && quote && !closes(line.slice(head.length), quote)) openQuote = quote;
    mentions.push({ name, source, need: comment ? "optional" : "set", cite: citeLine(path, index + 1) });
  });
  return mentions;
}

function closes(text: string, quote: string): boolean {
  return text.replace(/\\./g, "").includes(quote);
}
