/**
 * Finds values given to names such as `password` or `apiKey`. The surer the name and the syntax, the less the value
 * itself has to look like a secret.
 */

import { isInsideText } from "./inside_text.ts";
import { classOf, isSecretFor, kindOf, nameAt, type NameClass } from "./names.ts";
import type { Dialect, SecretRange } from "./secret_policy.ts";
import { SAMPLE_LENGTH } from "./secret_values.ts";

interface Value {
  from: number;
  sample: string;
  /** The characters that the value is made of, to find its end beyond the sample. */
  extent: RegExp;
  quoted: boolean;
}

const OWNER = /(?: (?:for|of|to)(?: [\w-]{1,20}){1,4}?)?/;
const VERB = /(?: (?:is set to|set to|defaults to|is|was)(?: now)?:?|:)/;
const COMMENT_WRAP = /(?<=is|to|:)\r?\n[ \t]{0,40}(?:\/\/|[#*]) /;
const WRAPPER = /(?:\[\]byte|(?:new )?Secret(?:Str|Bytes|String)?(?:::new)?|String::from|Buffer\.from)?/;
const LOOKUP = /(?:[Ee]nv|get|fetch|define|[Dd]efault|Property|\.String(?:Var)?P?)\((?:&[\w.]{1,64}, )?/;

/** The ways from the end of a name to its value. `stated` ones are sentences, which prove less than syntax does. */
const LINKS = Object.entries({
  // ${NAME:-value}
  fallback: /(?<=\$\{\w{1,64}):?[-=]/,
  // name: Type = "value", and Go's name string = "value"
  typed: /(?:\??: ?[\w.&'[\]<>| ]{1,48}?| string) ?= ?(?:(?:Field|SecretStr)\((?:default=)?)?(?=[a-z]?\\?["'`])/,
  // name = []byte("value"), name = ("value"), name[] = "value"
  wrapped: new RegExp(`(?:\\[\\w{0,32}\\] ?= ?|(?:: ?\\w{1,32})? ?:?= ?${WRAPPER.source}\\(\\s{0,40})(?=b?["'])`),
  // #define NAME "value"
  defined: /(?<=#define \w{1,64})[ \t]{1,40}(?=")/,
  // "--name", default="value"; "--name <text>", "Help", "value"; env:"NAME" default:"value"
  option: /(?<=--[\w-]{1,64})(?:["'],[^()]{0,200}?\bdefault ?= ?| <\w{1,32}>["'], ["'][^"'\n]{0,200}["'], )(?=["'])/,
  tagged: /(?<=:"\w{1,64})[\w,]{0,32}" (?:envDefault|env-default|default):(?=")/,
  // name = value, "name": value, ["name"] = value, name => value
  assigned: /(?:\\?["']\]?)?[ \t]{0,40}(?::=|=>|\?=|={1,3}|:(?!:))(?:\s{1,40}(?=["'`])| [|>]-?\s{1,40}|[ \t]{0,40})/,
  // getenv("NAME", "value"), flag.String("name", "value", "Help")
  lookedUp: new RegExp(`(?<=${LOOKUP.source}["'][\\w.-]{1,64})["'], ?(?:default=|"\\w", )?(?=["'\`])`),
  // env.NAME ?? "value", fetch("NAME") { "value" }
  defaulted: /(?:(?:["'][\])])? (?:\|\||\?\?|or)|(?<=fetch\(["']\w{1,64})["']\) \{) (?=["'`])/,
  // setName("value")
  setter: /(?<=\b(?:set|with|Set|With)\w{1,32})\((?=["'`])/,
  // A "name" entry followed by a "value" entry
  paired: /(?<=(?:name|key)"?[:=] ?["']?[\w.-]{1,64})["']?,?\s{1,40}"?value"?[:=] ?/,
  // <name>value</name>
  element: /(?<=<[\w.-]{1,64})>(?=[^\s<]{1,128}<\/)/,
  // --name value, "--name", "value", ENV NAME value
  argument: /(?<=(?:(?<![\w-])--|\bENV )[\w-]{1,64})(?: (?![-=])|["'], ?(?=["'][^-]))/,
  // The password for the admin is value
  stated: new RegExp(`(?:${OWNER.source}${VERB.source})?(?: |${COMMENT_WRAP.source})`),
}).map(([link, pattern]) => ({ link, pattern: new RegExp(pattern, "y") }));

const SURE_LINKS = new Set(["fallback", "element", "paired"]);
const SETTING_START = /(?:^|\n)[ \t#\ufeff-]{0,64}(?:export |ENV |ARG )?[\w.]*$/;
const SHELL_NAME = /^[A-Z\d_]+$|^--/;

const OPENING_QUOTE = /(?:[bru@]|\*\*)?(\\?"(?:"")?|'(?:'')?|`)/y;
const QUOTED: Record<string, RegExp> = {
  '"': /(?:[^"\\\r\n]|\\[^\r\n])*/y,
  "'": /(?:[^'\\\r\n]|\\[^\r\n])*/y,
  "`": /[^`\r\n]*/y,
  "\\": /[^"\\\r\n]*/y,
};
const BARE_IN_TEXT = /(?:[^\s"'`\\,;&<>()[\]{}.]|[.&](?=\w)(?!\w{1,32}=))*/y;
const BARE_TO_SPACE = /\S*/y;

/** The secret given to the name that has a hint at `offset`. */
export function assignmentAt(text: string, offset: number, dialect: Dialect): SecretRange | undefined {
  const found = nameAt(text, offset);
  if (!found) return undefined;
  const { name, end: nameEnd } = found;
  const nameClass = classOf(name);
  if (!nameClass) return undefined;
  const before = text.slice(Math.max(0, nameEnd - name.length - SAMPLE_LENGTH), nameEnd - name.length);
  if (/\? ["']$/.test(before.slice(-3))) return undefined; // A branch of `a ? "password" : "text"`.
  const holdsSettings = dialect === "settings" || dialect === "environment";

  for (const { link, pattern } of LINKS) {
    pattern.lastIndex = nameEnd;
    const written = pattern.exec(text)?.[0];
    if (written === undefined) continue;
    const isSetting = link === "assigned" && holdsSettings && SETTING_START.test(before);
    const value = valueAt(text, pattern.lastIndex, isSetting);
    if (!value || restatesName(value.sample, name)) continue;
    const isSure = value.quoted || isSetting || SURE_LINKS.has(link) ||
      (written === "=" && SHELL_NAME.test(name)) || (link === "argument" && holdsSettings && /^[A-Z]/.test(name));
    const isSecret = link === "stated"
      ? isStatement(nameClass, written, value)
      : isSecretFor(nameClass, value.sample, isSure) || isPassphrase(nameClass, written, value);
    if (!isSecret) continue;
    const mayBeCode = link === "stated" || !(value.quoted || link === "element");
    if (dialect === "code" && mayBeCode && !isInsideText(text, nameEnd)) continue;
    return { kind: kindOf(nameClass), from: value.from, to: endOf(text, value) };
  }
  return undefined;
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
  const isValue = quote ? isStringValue(sample, rest, quote) : isBareValue(sample, rest, isSetting);
  return isValue ? { from, sample, extent, quoted: quote !== undefined } : undefined;
}

/** A quote that never closes, or that has punctuation after it, was the end of another string. */
function isStringValue(sample: string, rest: string, quote: string): boolean {
  return (rest.startsWith(quote) || sample.length >= SAMPLE_LENGTH - 1) && !/^[,;)\]}]|^\+[\w.]+\+$/.test(sample);
}

/** Not a YAML anchor, tag or collection, a call, a type, or the first word of a label. */
function isBareValue(sample: string, rest: string, isSetting: boolean): boolean {
  const startsLabel = isSetting && /^[A-Za-z]+$/.test(sample) && /^ +[A-Za-z]/.test(rest);
  return !startsLabel && !/^[*&|>[{#=]|^!!?[A-Za-z]+$|^[\w.]+\(/.test(sample) && !/^(?:[([{]|<(?!\/))/.test(rest);
}

function endOf(text: string, { from, extent }: Value): number {
  extent.lastIndex = from;
  return from + extent.exec(text)![0].length;
}

/** `RESET_PASSWORD = "reset-password"` names something, as `newPassword: "password"` does. */
function restatesName(value: string, name: string): boolean {
  const letters = (text: string) => text.replace(/[_.:/-]/g, "").toLowerCase();
  const isCompound = /^[a-z]+(?:[_.:/-][a-z]+)+$/i.test(value) && /[_.-]|[a-z][A-Z]/.test(name);
  return isCompound ? letters(value).endsWith(letters(name)) : letters(value) === letters(name);
}

/** Plain words assigned to a password. Labels and messages start with a capital, or speak of the password. */
function isPassphrase(nameClass: NameClass, link: string, { sample, quoted }: Value): boolean {
  return nameClass === "password" && quoted && /(?<!=)= ?$/.test(link) &&
    /^[a-z\d]+(?: \w+){2,}$/.test(sample) && !/pass|\b(?:is|must|not|your?)\b/.test(sample);
}

/** A quoted value after a verb is as sure as an assignment. With neither, it needs both letters and digits. */
function isStatement(nameClass: NameClass, link: string, { sample, quoted }: Value): boolean {
  const hasVerb = /(?:is|was|to|now|:)\s\W*$/.test(link);
  if (!hasVerb && !quoted && !/^(?=.*\d)(?=.*[a-z])[^/=]+$/i.test(sample)) return false;
  return isSecretFor(nameClass, sample, hasVerb && quoted && nameClass === "password");
}
