/** Finds the password of `scheme://user:password@host`. People seldom escape it, so it may hold `/`, `#` and `@`. */

import { isOpaque } from "./harmless.ts";
import { openQuotesAt } from "./inside_text.ts";
import type { Format, SecretRange } from "./secret_policy.ts";
import { isSecretValue, isVariable } from "./secret_values.ts";
import { beforeQuote } from "./values.ts";

const USER = /(?<=\w):\/\/(?:\$\{[^{}\s]{1,64}\}|[^\s:/"'`\\<>[]){0,128}:/y;
const UP_TO_HOST = /^(?<password>.+)@(?=[\w[$%{/(<-])/;
/** `host:8080/@scope/name` and `host:${port}/?to=a@b.test` have a port where a password would stand. */
const PORT = /^(?:\d{1,5}|\$?\{[\w.]+\}|%[sd]|\$\w+|port)(?:[/?,)"'][\w/?&=.:,%+#@"'{}$()[\]-]*)$/i;
const LONGEST = 256;

/** The password of the URL whose `://` stands at `offset`. */
export function urlPasswordAt(text: string, offset: number, format: Format): SecretRange | undefined {
  USER.lastIndex = offset;
  if (!USER.test(text)) return undefined;
  const from = USER.lastIndex, [line] = text.slice(from, from + LONGEST).split(/[\r\n]|[,; ][a-z]+:\/\//, 1);
  if (!line.includes("@")) return undefined;
  const quotes = openQuotesAt(text, offset), [word] = beforeQuote(line, quotes).split(/\s/, 1);
  // Where the host is plain to see, a later `@` belongs to the path or the query.
  const password = /^[^@/?]+(?=@[\w.-]+(?::\d+)?\/[\w/.-]*\?\w+=)/.exec(word)?.[0] ??
    UP_TO_HOST.exec(word)?.groups?.password;
  if (
    password === undefined || password.replaceAll("\\", "").length < 3 || (PORT.test(password) && !isOpaque(password))
  ) return undefined;
  if (!isSecretValue(password, "any") || (format.expandsVariables && isVariable(password))) return undefined;
  return { kind: "url-credentials", from, to: from + password.length };
}
