/** Names such as `password` or `apiKey`, and what a value must look like to be a secret under each. */

import { keepHarmlessValue, REDACTED } from "./harmless.ts";
import { SECRET_POLICY } from "./secret_policy.ts";
import { isSecretValue } from "./secret_values.ts";

const CLASSES = ["action", "password", "credential", "token", "related"] as const;

export type NameClass = typeof CLASSES[number];

const NAME = /(?<=(?<head>[\w-]{0,48}))[\w-]{1,48}(?![\w-])/y;
const TECHNICAL_TERM =
  /^(?:sha|md|utf|base|pbkdf|argon|aes|rsa|pkcs|rfc|oauth|hs|rs|u?int)-?\d{1,4}(?:$|[-A-Za-z]{3})|^\d+-[a-z]+$|^--/i;
const TYPE_NAME = /^(?:[A-Z][a-z]{2,}\d{0,3})+[A-Z][a-z]{2,}!?$|^[a-z\d]+\.[A-Z][a-z]\w*$|^[A-Z][a-z]+!$/;
const SENTENCE = /(?:^|\s)[A-Za-z][a-z]+[,:]?\s+[(:{]?[A-Za-z\d]|^[A-Z]+ [a-z]|^[A-Z][a-z]+[:*\s]+$/;
const TOKEN_SHAPE = /^[\w+/.=-]{20,}$/;

/** The name around `offset`, and where it ends. */
export function nameAt(text: string, offset: number): { name: string; end: number } | undefined {
  NAME.lastIndex = offset;
  const match = NAME.exec(text);
  return match ? { name: match.groups!.head + match[0], end: NAME.lastIndex } : undefined;
}

/** How surely a name holds a secret. With an `ending`, the name must have it in snake case, and is judged without it. */
export function classOf(name: string, ending?: RegExp): NameClass | undefined {
  const snakeCase = name.replace(/(?<=[a-z])(?=[A-Z])|[.-]/g, "_").toLowerCase();
  if (ending && !ending.test(snakeCase)) return undefined;
  const stem = ending ? snakeCase.replace(ending, "") : snakeCase;
  return CLASSES.find((key) => SECRET_POLICY.names[key].test(stem));
}

/** The kind of a finding under such a name. */
export function kindOf(nameClass: NameClass): string {
  return nameClass === "password" ? "password" : "assigned-secret";
}

/** The surer the syntax that gives `value` to the name, the less the value has to look like a secret. */
export function isSecretFor(nameClass: NameClass, value: string, isSure: boolean): boolean {
  const isTelling = nameClass === "password" || nameClass === "credential";
  if (isLabel(value) || (/\s/.test(value) && !(isSure && isTelling) && keepHarmlessValue(value) !== REDACTED)) {
    return false;
  }
  if (!isSure && (TECHNICAL_TERM.test(value) || TYPE_NAME.test(value))) return false;
  if (isTelling && isSure) return value.length >= 4 && isSecretValue(value, "any");
  if (nameClass === "password") return value.length >= 6 && isSecretValue(value, "mixed");
  if (nameClass === "token" && isSure) return value.length >= 6 && isSecretValue(value, "mixed");
  const isLongEnough = value.length >= (nameClass === "related" ? 16 : 8);
  return isLongEnough && keepHarmlessValue(value) === REDACTED && isSecretValue(value, "any") ||
    (nameClass !== "action" && TOKEN_SHAPE.test(value) && isSecretValue(value, "random"));
}

/** Words for a user to read: they speak of the secret, or are not English. */
function isLabel(value: string): boolean {
  if (/[^ -~\s]/.test(value) ? !/\d/.test(value) : /(?:\\u[\da-f]{4}){2}/i.test(value)) return true;
  return SENTENCE.test(value) &&
    (SECRET_POLICY.labels.test(value) ||
      /^[A-Z].*\b(?:(?:is|not|too|the|an?) [a-z]|[Ss]ecret|[Tt]oken|[Kk]ey)/.test(value));
}
