/** Finds secrets that are known by their place among a call's arguments, as in `login("bot", "…")`. */

import { classOf, isSecretFor } from "./names.ts";
import type { Format, SecretRange } from "./secret_policy.ts";
import { isSpelledOut, type Value, valueAt } from "./values.ts";

const REST_OF_CALLEE = /[\w.:]{1,40}(?: ?= ?)?\(/y;
const BEFORE_ARGUMENT = /\s{0,80}(?:\[\]byte\()?/y;
const INSERT = /insert into [\w."`]{1,80}\s{0,40}\(([^()]{1,400})\)\s{0,40}values\s{0,40}\(/iy;
const MOST_ARGUMENTS = 12;
const REACH = 600;

/** The secrets that are passed to `callee`, when its name has a hint at `offset`. */
export function argumentsAt(
  text: string,
  offset: number,
  { callee, position, isKey }: { callee: RegExp; position: number; isKey?: true },
  format: Format,
): SecretRange[] | undefined {
  REST_OF_CALLEE.lastIndex = offset;
  if (!REST_OF_CALLEE.test(text)) return undefined;
  const start = REST_OF_CALLEE.lastIndex;
  if (!callee.test(text.slice(Math.max(0, offset - 24), start - 1))) return undefined;
  const literals = literalArguments(text, start, format);
  // A port between the host and the user moves the rest along.
  if (position === 2 && /^[^,()]{1,80}, ?(?:\d+|port),/.test(text.slice(start, start + 100))) position++;
  // Libraries differ in what comes first, so a neighbour counts too, if it looks the part.
  return literals.flatMap((value, i) => {
    if (!value || i < Math.min(position, 1) || !isSpelledOut(value, format)) return [];
    // After a user that is no literal, a plain word is as often a method or a mode: `login(user, "oidc")`.
    const isSure = i === position && (position !== 1 || literals[0] !== undefined || isKey) &&
      !/^[\w.+-]+@[\w.-]+\.[a-z]+$/.test(value.sample);
    const isSecret = isSure
      ? isSecretFor("password", value.sample, true)
      : isSecretFor(i === position ? "password" : "action", value.sample, false);
    return isSecret ? { kind: "password", from: value.from, to: value.to, isListed: true } : [];
  });
}

/** The passwords in the first row of the `INSERT INTO` that starts at `offset`. */
export function insertedAt(text: string, offset: number, format: Format): SecretRange[] | undefined {
  INSERT.lastIndex = offset;
  const columns = INSERT.exec(text)?.[1].split(",").map((column) => classOf(column.replace(/\W/g, "")));
  return columns && literalArguments(text, INSERT.lastIndex, format).flatMap((value, i) => {
    const isSecret = value && columns[i] && isSecretFor(columns[i], value.sample, true);
    return isSecret ? { kind: "password", from: value.from, to: value.to, isListed: true } : [];
  });
}

/** For each argument from `start` on, its value if it is a string. */
function literalArguments(text: string, start: number, format: Format): (Value | undefined)[] {
  const values: (Value | undefined)[] = [];
  for (let at: number | undefined = start; at !== undefined && values.length < MOST_ARGUMENTS;) {
    BEFORE_ARGUMENT.lastIndex = at;
    BEFORE_ARGUMENT.test(text);
    const from = BEFORE_ARGUMENT.lastIndex;
    const value = /^[br@]?["'`]/.test(text.slice(from, from + 2)) ? valueAt(text, from, "text", format) : undefined;
    values.push(value?.quote ? value : undefined);
    at = nextArgument(text, value?.quote ? value.to + value.quote.length : at, start + REACH);
  }
  return values;
}

function nextArgument(text: string, from: number, limit: number): number | undefined {
  let depth = 0;
  for (const { 0: mark, index } of text.slice(from, limit).matchAll(/"[^"\n]*"|'[^'\n]*'|[,()[\]{}]/g)) {
    if (mark === "," && depth === 0) return from + index + 1;
    if ("([{".includes(mark)) depth++;
    else if (")]}".includes(mark) && --depth < 0) break;
  }
  return undefined;
}
