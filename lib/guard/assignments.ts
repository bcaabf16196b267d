/**
 * Finds values given to names such as `password` or `apiKey`. The surer the name and the syntax, the less the value
 * itself has to look like a secret.
 */

import { type Dialect, SECRET_POLICY, type SecretRange } from "./secret_policy.ts";
import { isSecretValue, SAMPLE_LENGTH, type Strength } from "./secret_values.ts";

type NameClass = "password" | "credential" | "related";

interface Value {
  from: number;
  sample: string;
  /** The characters that the value is made of, to find its end beyond the sample. */
  extent: RegExp;
  quoted: boolean;
}

const NAME = /(?<=(?<head>[\w-]{0,48}))[\w-]{1,48}(?![\w-])/y;

/** The ways from the end of a name to its value. `stated` ones are sentences, which prove less than syntax does. */
const LINKS = Object.entries({
  // ${NAME:-value}
  fallback: /(?<=\$\{\w{1,64}):?[-=]/,
  // name: Type = "value", and Go's name string = "value"
  typed: /(?:\??: ?[\w.&'[\]<>| ]{1,48}?| string) ?= ?(?:(?:Field|SecretStr)\((?:default=)?)?(?=[a-z]?\\?["'`])/,
  // name = value, "name": value, ["name"] = value, name => value
  assigned: /(?:\\?["']\]?)?[ \t]{0,40}(?::=|=>|\?=|={1,3}|:(?!:))(?:\s{1,40}(?=["'`])| [|>]-?\s{1,40}|[ \t]{0,40})/,
  // getenv("NAME", "value"), env.NAME ?? "value", setPassword("value")
  defaulted:
    /(?:(?<=(?:[Ee]nv|get|define|default|Property)\(["'][\w.-]{1,64})["'], ?(?:default=)?|(?:["'][\])])? (?:\|\||\?\?|or) |(?<=\b(?:set|with|Set|With)\w{1,32})\()(?=["'`])/,
  // A "name" entry followed by a "value" entry
  paired: /["']?,?\s{1,40}"?value"?[:=] ?/,
  // <name>value</name>
  element: /(?<=<[\w-]{1,64})>(?=[^\s<]{1,128}<\/)/,
  // --name value, ENV NAME value
  argument: /(?<=(?:(?<![\w-])--|\bENV )[\w-]{1,64}) (?![-=])/,
  // The password for the admin is value
  stated: /(?: (?:for|of|to)(?: [\w-]{1,20}){1,4}?)?(?: (?:is|was|defaults to|(?:is )?set to)(?: now| always)?:?|:)? /,
}).map(([link, pattern]) => ({ link, pattern: new RegExp(pattern, "y") }));

const OPENING_QUOTE = /(?:[bru@]|\*\*)?(\\?"(?:"")?|'(?:'')?|`)/y;
const QUOTED: Record<string, RegExp> = {
  '"': /(?:[^"\\\r\n]|\\[^\r\n])*/y,
  "'": /(?:[^'\\\r\n]|\\[^\r\n])*/y,
  "`": /[^`\r\n]*/y,
  "\\": /[^"\\\r\n]*/y,
};
const BARE_IN_TEXT = /(?:[^\s"'`\\,;&<>()[\]{}.]|[.&](?=\w)(?!\w{1,32}=))*/y;
const BARE_TO_SPACE = /\S*/y;
const TOKEN_SHAPE = /^[\w+/.=-]{20,}$/;
const DOCSTRING_REACH = 1000;

/** The secret given to the name that has a hint at `offset`. */
export function assignmentAt(text: string, offset: number, dialect: Dialect): SecretRange | undefined {
  NAME.lastIndex = offset;
  const match = NAME.exec(text);
  if (!match) return undefined;
  const nameEnd = NAME.lastIndex;
  const name = match.groups!.head + match[0];
  const nameClass = classOf(name);
  if (!nameClass) return undefined;
  const before = text.slice(Math.max(0, nameEnd - name.length - SAMPLE_LENGTH), nameEnd - name.length);
  if (/\? ["']$/.test(before.slice(-3))) return undefined;

  for (const { link, pattern } of LINKS) {
    pattern.lastIndex = nameEnd;
    const written = pattern.exec(text)?.[0];
    if (written === undefined) continue;
    const isSetting = link === "assigned" && (dialect === "settings" || dialect === "environment") &&
      /(?:^|\n)[ \t#-]*(?:export |ENV |ARG )?[\w.]*$/.test(before);
    const value = valueAt(text, pattern.lastIndex, isSetting);
    if (!value || restatesName(value.sample, name)) continue;

    const isCommandWord = /^[A-Z\d_]+$|^--/.test(name) && written === "=";
    const isSure = link !== "stated" && (value.quoted || isSetting || isCommandWord ||
      link === "fallback" || link === "element" || (link !== "assigned" && dialect === "settings" && name[0] !== "-"));
    if (!isSecretFor(nameClass, value.sample, isSure)) continue;
    const mayBeCode = link === "stated" || (!value.quoted && link !== "element");
    if (link === "stated" && !isStatement(written, value)) continue;
    if (dialect === "code" && mayBeCode && !isInsideText(text, nameEnd)) continue;
    return {
      kind: nameClass === "password" ? "password" : "assigned-secret",
      from: value.from,
      to: endOf(text, value),
    };
  }
  return undefined;
}

function classOf(name: string): NameClass | undefined {
  const snakeCase = name.replace(/(?<=[a-z])(?=[A-Z])|-/g, "_").toLowerCase();
  return (["password", "credential", "related"] as const).find((key) => SECRET_POLICY.names[key].test(snakeCase));
}

function valueAt(text: string, offset: number, isSetting: boolean): Value | undefined {
  OPENING_QUOTE.lastIndex = offset;
  const quote = OPENING_QUOTE.exec(text)?.[1];
  const from = quote ? OPENING_QUOTE.lastIndex : offset;
  const extent = quote ? QUOTED[quote[0]] : isSetting ? BARE_TO_SPACE : BARE_IN_TEXT;
  const ahead = text.slice(from, from + SAMPLE_LENGTH);
  extent.lastIndex = 0;
  const sample = extent.exec(ahead)![0];
  const rest = ahead.slice(sample.length);
  // A quote that never closes was the end of another string; a bare word before a bracket is a call or a type.
  const isValue = quote
    ? (rest.startsWith(quote) || ahead.length - sample.length <= 1) && !/^[,;)\]}]|^\+\w+\+$/.test(sample)
    : !/^[*&!|>[{#=]|^[\w.]+\(/.test(sample) && !/^[([<{]/.test(rest) &&
      !(isSetting && /^ +[A-Za-z]/.test(rest) && /^[A-Za-z]+$/.test(sample));
  return isValue ? { from, sample, extent, quoted: quote !== undefined } : undefined;
}

function endOf(text: string, { from, extent }: Value): number {
  extent.lastIndex = from;
  return from + extent.exec(text)![0].length;
}

/** `RESET_PASSWORD = "reset-password"` names something, as `newPassword: "password"` does. */
function restatesName(value: string, name: string): boolean {
  const letters = (text: string) => text.replace(/[_.:/-]/g, "").toLowerCase();
  return letters(value) === letters(name) ||
    (/^[a-z_.:/-]+$/i.test(value) && /[_.:/-]/.test(name) && letters(value).endsWith(letters(name)));
}

function isSecretFor(nameClass: NameClass, value: string, isSure: boolean): boolean {
  const strength = strengthNeeded(nameClass, value, isSure);
  return strength !== undefined &&
    !/[^!-~]/.test(nameClass === "password" && /\d/.test(value) ? value.replace(/[^\s!-~]/g, "") : value) &&
    isSecretValue(value, strength);
}

function strengthNeeded(nameClass: NameClass, value: string, isSure: boolean): Strength | undefined {
  if (nameClass === "password") return value.length < (isSure ? 4 : 6) ? undefined : isSure ? "any" : "mixed";
  if (nameClass === "related") return TOKEN_SHAPE.test(value) ? "random" : undefined;
  if (isSure) return value.length >= 20 ? "any" : value.length >= 8 ? "mixed" : undefined;
  return value.length >= 16 ? "random" : undefined;
}

/** With no verb, as in `password hunter2`, the value must be quoted or have both letters and digits. */
function isStatement(link: string, { sample, quoted }: Value): boolean {
  if (/^(?:sha|md|utf|base|pbkdf|argon|aes|rsa|pkcs|rfc|oauth|ed|hs|rs|u?int)-?\d|^\d+-[a-z]+$/i.test(sample)) {
    return false;
  }
  return link !== " " || quoted || /^(?=.*\d)(?=.*[a-z])[^/=]+$/i.test(sample);
}

/** Whether `offset` in source code lies in a comment, a docstring or a string, as far as nearby text tells. */
function isInsideText(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - DOCSTRING_REACH), offset);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  if (/(?:^|\s)(?:\/\/|#\s|<!--)|^\s*(?:\*|--)\s/.test(line)) return true;
  if (/["'`]/.test(line.replace(/"[^"]*"|'[^']*'|`[^`]*`|\$\{.*/g, ""))) return !/\$\{[^}]*$/.test(line);
  if (before.lastIndexOf("/* ") > before.lastIndexOf("*/") || before.lastIndexOf("/**\n") > before.lastIndexOf("*/")) {
    return true;
  }
  const docstring = before.lastIndexOf('"""');
  return docstring !== -1 && /(?:^|[:=(])r?$/.test(before.slice(0, docstring).trimEnd().slice(-2)) &&
    before.lastIndexOf('"""', docstring - 3) <
      before.lastIndexOf("\n", docstring) + Number(docstring === 0) +
        Number(!before.slice(0, docstring).includes("\n"));
}
