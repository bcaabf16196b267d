/** Names such as `password` or `apiKey`, and what a value must look like to be a secret under each. */

import { SECRET_POLICY } from "./secret_policy.ts";
import { isSecretValue, type Strength } from "./secret_values.ts";

export type NameClass = "password" | "credential" | "related";

const NAME = /(?<=(?<head>[\w-]{0,48}))[\w-]{1,48}(?![\w-])/y;
const TECHNICAL_TERM =
  /^(?:sha|md|utf|base|pbkdf|argon|aes|rsa|pkcs|rfc|oauth|hs|rs|u?int)-?\d{1,4}(?:$|[-A-Za-z]{3})|^\d+-[a-z]+$|^--/i;
const TYPE_NAME = /^(?:[A-Z][a-z]{2,}\d{0,3})+[A-Z][a-z]{2,}!?$|^[a-z\d]+\.[A-Z][a-z]\w*$|^[A-Z][a-z]+!$/;
const TOKEN_SHAPE = /^[\w+/.=-]{20,}$/;

/** The name around `offset`, and where it ends. */
export function nameAt(text: string, offset: number): { name: string; end: number } | undefined {
  NAME.lastIndex = offset;
  const match = NAME.exec(text);
  return match ? { name: match.groups!.head + match[0], end: NAME.lastIndex } : undefined;
}

/** How surely a name holds a secret. With an `ending`, the name must have it in snake case, and is judged without it. */
export function classOf(name: string, ending?: RegExp): NameClass | undefined {
  const snakeCase = name.replace(/(?<=[a-z])(?=[A-Z])|-/g, "_").toLowerCase();
  if (ending && !ending.test(snakeCase)) return undefined;
  const stem = ending ? snakeCase.replace(ending, "") : snakeCase;
  return (["password", "credential", "related"] as const).find((key) => SECRET_POLICY.names[key].test(stem));
}

/** The kind of a finding under such a name. */
export function kindOf(nameClass: NameClass): string {
  return nameClass === "password" ? "password" : "assigned-secret";
}

/** The surer the syntax that gives `value` to the name, the less the value has to look like a secret. */
export function isSecretFor(nameClass: NameClass, value: string, isSure: boolean): boolean {
  // Spaces, or letters outside ASCII with no digit among them, make a label or a message.
  if (/\s/.test(value) || (/[^!-~]/.test(value) && !/\d/.test(value))) return false;
  if (!isSure && (TECHNICAL_TERM.test(value) || TYPE_NAME.test(value))) return false;
  const strength = strengthNeeded(nameClass, value, isSure);
  return strength !== undefined && isSecretValue(value, strength);
}

function strengthNeeded(nameClass: NameClass, value: string, isSure: boolean): Strength | undefined {
  if (nameClass === "password") return value.length < (isSure ? 4 : 6) ? undefined : isSure ? "any" : "mixed";
  if (nameClass === "related") return TOKEN_SHAPE.test(value) ? "random" : undefined;
  if (isSure) return value.length >= 20 ? "any" : value.length >= 6 ? "mixed" : undefined;
  return value.length >= 16 ? "random" : undefined;
}
