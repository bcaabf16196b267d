/** Source text that is fit to show. The code stays; only strings, comments and the values of settings can go. */

import { lineFinder, linesOf } from "../base/text.ts";
import { looksLikeSecret, REDACTED } from "./harmless.ts";
import { findInjections } from "./injection.ts";
import { mapLiterals } from "./literals.ts";
import { formatOf } from "./secret_policy.ts";
import { maskSecrets } from "./secrets.ts";
import { unmask, WITHHELD } from "./shield.ts";
import type { InjectionFinding } from "./types.ts";

/** What a line calls a value that looks random and is no secret. */
const PUBLIC_VALUE = /hash|sha\d|checksum|digest|integrity|revision|commit|fingerprint|etag|boundary/i;
const PUBLIC_NAME =
  /(?:(?:[Pp]ublic|PUBLIC|[Cc]ert|CERT|slug|unique)\w{0,32}|(?:\b|_|uu)ids?|ID|[a-z]Id)["']?\]? ?[:=]/;
const FULL_OF_IDS =
  /(?:[.-]lock(?:\.\w+|b|file)?|\.(?:sum|resolved|svg|html?|css|csv|map|pem|crt|pub|snap|har))$|cassettes\//;
/** A word, apart from its quotes, its punctuation and the name that it is given to. */
const WORD = /(?<!\S)((?:[\w.-]{3,64}=(?![=\s]))?["'`(]{0,2})(\S{8,128}?)(["'`),.;]{0,3})(?!\S)/g;
const CONTENT = /^(?<margin>\s*(?:\*+\s)?)\S(?:.*\S)?/;

/** The lines of a file, from `start` to `end`. It is masked whole, since what marks a secret may be on another line. */
export function shownLines(
  source: string,
  path: string,
  injections: readonly InjectionFinding[],
  { start, end }: { start: number; end: number },
  mayHoldSecrets = true,
): string[] {
  const { dialect } = formatOf(path);
  const masked = mayHoldSecrets ? unmask(maskSecrets(source, path).text) : source;
  const text = dialect === "prose" || injections.length === 0 ? masked : withheld(masked, injections);
  const lines = linesOf(text);
  // An order that stands in no string or comment is the line's own text.
  for (const order of injections.length > 0 ? findInjections(text) : []) {
    lines.fill(WITHHELD, order.start - 1, order.end);
  }
  const shown = lines.slice(start - 1, end);
  if (FULL_OF_IDS.test(path)) return shown;
  const kept = dialect === "code"
    ? linesOf(mapLiterals(`${lines.slice(0, end).join("\n")}\n`, withoutSecretsByLook)).slice(start - 1)
    : shown.map((text) => withoutSecretsByLook({ text }));
  return shown.map((line, i) => PUBLIC_VALUE.test(line) || PUBLIC_NAME.test(line) ? line : kept[i]);
}

function withoutSecretsByLook({ text }: { text: string }): string {
  if (looksLikeSecret(text)) return REDACTED;
  return text.replace(
    WORD,
    (word, opening, value, closing) =>
      looksLikeSecret(value) && !/^[\da-f]{40}$/.test(value) ? opening + REDACTED + closing : word,
  );
}

/** `code` without the strings and comments that hold the orders found in it. */
export function withheld(code: string, orders: readonly InjectionFinding[]): string {
  const lineOf = lineFinder(code);
  const orderOn = new Map(
    orders.flatMap((order) =>
      Array.from({ length: order.end - order.start + 1 }, (_, i) => [order.start + i, order] as const)
    ),
  );
  return mapLiterals(code, ({ text, from }) => {
    const first = lineOf(from);
    return text.split("\n").map((part, i) => {
      const order = orderOn.get(first + i);
      // An order on one line is in one string. One over several lines is in all the words there.
      const offends = order && (order.start === order.end ? findInjections(part).length > 0 : /[A-Za-z]{2}/.test(part));
      return offends ? part.replace(CONTENT, `$<margin>${WITHHELD}`) : part;
    }).join("\n");
  });
}
