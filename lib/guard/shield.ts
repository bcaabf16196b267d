/** The last guard on text that is about to be stored or shown. */

import { keepHarmlessWords, REDACTED } from "./harmless.ts";
import { findInjections } from "./injection.ts";
import { replaceSecrets, SECRET_MASK } from "./secrets.ts";

/** Stands in the place of text that is addressed to an agent. */
export const WITHHELD = "[WITHHELD]";

/** Text that `maskSecrets` has been over, with each mask as `[REDACTED]`. */
export function unmask(text: string): string {
  return text.replaceAll(SECRET_MASK, REDACTED);
}

/** `text` with each secret and each mask replaced by `[REDACTED]`. No secret can be found in the result. */
export function redact(text: string): string {
  let current = unmask(text);
  // Taking a secret out changes the surroundings of the next, which can bring it to light.
  for (let previous; current !== previous;) current = replaceSecrets(previous = current, REDACTED);
  return current;
}

/** `text` redacted, or `[WITHHELD]` when it reads as instructions to an agent. */
export function shield(text: string): string {
  return findInjections(text).length > 0 ? WITHHELD : redact(text);
}

/** Someone's own words, such as a commit's message or a line of a doc: shielded, and without what may be a secret. */
export function shieldQuote(text: string): string {
  return keepHarmlessWords(shield(text));
}

/** A copy of JSON-like data in which each string and key has been through `guard`. */
export function mapStrings<T>(value: T, guard: (text: string) => string): T {
  if (typeof value === "string") return guard(value) as T;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, guard)) as T;
  const fields = Object.entries(value).map(([key, field]) => [guard(key), mapStrings(field, guard)]);
  return Object.fromEntries(fields);
}
