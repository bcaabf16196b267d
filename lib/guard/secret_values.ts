/** Judges a value by its own characters. */

import { isOpaque } from "./harmless.ts";
import { looksRandom } from "./randomness.ts";
import { SECRET_POLICY } from "./secret_policy.ts";

/** A value is judged by this many of its first characters, which bounds the work for each. */
export const SAMPLE_LENGTH = 128;

const WORD_OR_NUMBER = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const UNPRONOUNCEABLE = /^\d{6}|^.{17}|[^aeiouy\d]{6}/i;
const SHORTEST_MEAN_WORD = 3.3;

/** `${X}`, `$(command)`, `{{ x }}`, `#{x}`, `<%= x %>` and `{$x}`. The last may be cut off by the end of the value. */
const INTERPOLATION =
  /\$?\{\{[ .$\w-][^{}]*\}\}|[$#%]\{[A-Za-z_][\w.]*(?:[:\-?[( ][^{}]*)?\}|\{\$\w+[^{}]*\}|\$\([a-zA-Z_][\w.-]*(?: [^()]*)?\)|<%.*%>|\\\([a-z][\w.]*\)|^(?:\$?\{\{|\$[{(][A-Za-z_]{3}[\w.]*|<%=)(?:[ :].*)?$/g;

/** What a value must look like to count as a secret. */
export type Strength = "any" | "mixed" | "random" | "opaque";

/** Whether `value` is as strong as asked, and is neither a placeholder nor a reference to something else. */
export function isSecretValue(value: string, strength: Strength): boolean {
  const sample = value.slice(0, SAMPLE_LENGTH);
  if (SECRET_POLICY.placeholders(sample) || isReference(sample)) return false;
  if (strength === "any") return true;
  if (strength === "opaque") return isOpaque(sample);
  return strength === "mixed" ? isMixed(sample) : !readsAsWords(sample);
}

/** Whether `value` only points at a secret: it is a variable, a path or a version, or variables joined by words. */
function isReference(value: string): boolean {
  if (SECRET_POLICY.references(value)) return true;
  const rest = value.replace(INTERPOLATION, " ");
  return rest !== value && /^[\w\s.:/@=,"'-]*$/.test(rest) && !isOpaque(rest);
}

/** Whether `value` is `$name`, which only some formats expand. */
export function isVariable(value: string): boolean {
  return /^\$\$?[A-Za-z_][A-Za-z_]*\d?(?:->\w+)*$/.test(value) && !looksRandom(value.slice(1));
}

/** Whether `value` is more than words: it has a digit or a symbol among them, or is noise. */
function isMixed(value: string): boolean {
  return /[\d!@#$%^&*+]/.test(value) || isOpaque(value) || (value.length >= 12 && !readsAsWords(value));
}

/** Whether `value` splits into words as an identifier does. Random text falls into crumbs or into long runs. */
function readsAsWords(value: string): boolean {
  const pieces = value.match(WORD_OR_NUMBER) ?? [];
  if (pieces.some((piece) => UNPRONOUNCEABLE.test(piece))) return false;
  const joints = value.match(/[_./-]/g)?.length ?? 0;
  const digitRuns = pieces.filter((piece) => piece < "A").length;
  const letters = pieces.join("").length;
  return digitRuns <= 2 && letters + joints >= SHORTEST_MEAN_WORD * pieces.length;
}

/** Whether what follows a provider's prefix is a token, and not the rest of a name or a placeholder. */
export function isTokenBody(body: string): boolean {
  const sample = body.slice(0, SAMPLE_LENGTH);
  if (/^[x0_-]*$|^\w{1,5}-x{8,}$/i.test(sample)) return false;
  if (!readsAsWords(sample)) return true;
  const hasTellingDigits = /\d{3}|\d[A-Za-z]+\d|^[A-Za-z]*\d[A-Za-z\d]*$/.test(sample);
  return hasTellingDigits && !SECRET_POLICY.placeholders(sample);
}
