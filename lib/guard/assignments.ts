/**
 * Finds values given to names such as `password` or `apiKey`. The surer the name and the syntax, the less the value
 * itself has to look like a secret.
 */

import { isOpaque } from "./harmless.ts";
import { isInsideText } from "./inside_text.ts";
import { classOf, isSecretFor, kindOf, nameAt, type NameClass } from "./names.ts";
import type { Format, SecretRange } from "./secret_policy.ts";
import { SAMPLE_LENGTH } from "./secret_values.ts";
import { type Extent, isSpelledOut, type Value, valueAt } from "./values.ts";

const OWNER = /(?: (?:for|of|to|on|in)(?: [\w-]{1,20}){1,4}?)?/;
const VERB = /(?: (?:is set to|set to|defaults to|is|was|to)(?: now)?:?|:)/;
const COMMENT_WRAP = /(?<=is|to|:)\r?\n[ \t]{0,40}(?:\/\/|[#*]) /;
const WRAPPER =
  /(?:\[\]byte|(?:new )?Secret(?:Str|Bytes|String)?(?:::new)?|String::from|Some|Buffer\.from|ConvertTo-SecureString )?/;
const LOOKUP =
  /(?:[Ee]nv\w{0,12}(?:\.str)?|get|getOrElse|fetch|define|[Dd]efault|Property|\.String(?:Var)?P?|config|put|set|Set|[Hh]eader|Add)\(\s{0,40}(?:&[\w.]{1,64}, )?/;
const STRING = /(?=[a-zLN@]{0,2}\\?["'`])/;

/** The ways from the end of a name to its value. `stated` ones are sentences, which prove less than syntax does. */
const LINKS = Object.entries({
  // ${NAME:-value}, and Spring's ${name:value}
  fallback: /(?<=\$\{[\w.-]{1,64})(?::?[-=]|:(?![?+]))/,
  // name: Type = "value", and Go's name string = "value"
  typed: new RegExp(
    `(?:\\??: ?[\\w.&'[\\]<>|? ]{1,48}?| string| As String| \\{ get;[ a-z;]{0,16}\\}) ?= ?(?:(?:Field|SecretStr)\\((?:default=)?)?${STRING.source}`,
  ),
  // name = []byte("value"), name = ("value"), name[] = "value"
  wrapped: new RegExp(
    `(?:\\[\\w{0,32}\\] ?= ?|(?:: ?\\w{1,32})? ?(?::?=|:) ?${WRAPPER.source}(?:\\(\\s{0,40}|(?<=String )))(?=b?["'\`])`,
  ),
  // #define NAME "value", set(NAME "value"), {:name "value"}, {name, "value"}
  defined: /(?:(?<=(?:#define |\bset\(|[\s{]:)[\w-]{1,64})|(?<=\{[a-z_]{1,64}),)[ \t]{1,40}(?=")/,
  // "--name", default="value"; "--name <text>", "Help", "value"; env:"NAME" default:"value"
  option: /(?<=--[\w-]{1,64})(?:["'],[^()]{0,200}?\bdefault ?= ?| <\w{1,32}>["'], ["'][^"'\n]{0,200}["'], )(?=["'])/,
  tagged: /(?<=:"\w{1,64})[\w,]{0,32}" (?:envDefault|env-default|default):(?=")/,
  // Terraform's variable "name" { default = "value" }
  declared: /(?<=variable "[\w-]{1,64})" ?\{[^{}]{0,400}?\bdefault[ \t]{0,40}= ?(?=")/,
  // **Name:** value, and | Name | value |
  marked:
    /(?::\*\*|\*\*:|(?<=\| {0,40}[*`]{0,2}[\w ]{1,32})[*`]{0,2} {1,40}\|(?= {1,40}\S{1,128} {1,40}\|))[ \t]{1,40}/,
  // name = ask() or "value"
  lastResort: / = [\w.]{1,64}(?:\([^()\n]{0,80}\))? (?:or|\|\||\?\?) (?=["'`])/,
  // user, name = "user", "value"
  unpacked:
    /(?<=(?:^|\n)[ \t]{0,40}[\w.]{1,64}, [\w.]{1,64}) :?= (?:"[^"\n]{0,128}"|'[^'\n]{0,128}'|[\w.]{1,64}), (?=["'])/,
  // fill("#name", "value"), find("#name").type("value")
  typedIn:
    /(?:(?<=\.(?:fill|type|setValue)\([^()\n]{1,80})["'\]]{1,3}, |["'\]]{1,3}\){1,2}\.(?:type|fill|send_?[Kk]eys|setValue)\()(?=["'])/,
  // name = value, "name": value, ["name"] = value, name => value
  assigned:
    /(?:\\?["']\]?)?[ \t]{0,40}(?::=|(?<!;[ ]?Password)=>|\?=|\|\|=|\?\?=|<-(?= )|[!=]==?(?= ?["'])|=|:(?!:))(?:\s{1,40}(?=["'`])| [|>]-?\s{1,40}| (?:!!str|&\w{1,32}) |\r?\n {1,40}(?=[^\s:#-][^\s:]{0,128}\r?\n)|[ \t]{0,40})/,
  // getenv("NAME", "value"), flag.String("name", "value", "Help")
  lookedUp: new RegExp(
    `(?<=${LOOKUP.source}["':][\\w.:-]{1,64})["']?,\\s{0,40}(?:default ?[=:] ?|"\\w", )?${STRING.source}`,
  ),
  // read("NAME", cast=str, default="value")
  namedDefault: /(?<=\(\s{0,40}["'][\w.]{1,64})["'],[^()]{0,200}?\bdefault ?[=:] ?(?=["'])/,
  // x = getenv("NAME"), and then: if x == "" { x = "value" }
  ifEmpty:
    /(?<=\b(\w{1,64}) :?= [\w.]{1,64}\(["']\w{1,64})["']\);?\s{1,80}(?:if )?[^\n{:]{1,80}[{:]\s{1,80}\1 = (?=["'])/,
  // env.NAME ?? "value", fetch("NAME") { "value" }, var("NAME").unwrap_or("value")
  defaulted:
    /(?:(?:["'][\])])?(?:\.presence)?\s{1,40}(?:\|\||\?\?|\?:|or)\s{1,40}|(?<=fetch\(["']\w{1,64})["']\) \{ |["']\)\s{0,40}\.(?:unwrap_or|orElse|getOrElse)(?:_else\(\|_\| |\()|: [\w.()]{1,64}\.default\(| \| default\(? ?)(?=["'`])/,
  // setName("value"), .name("value"), name.equals("value")
  setter:
    /(?:(?<=(?:\b(?:set|with|Set|With)\w{0,32}|\.)(?:[Pp]assword|[Ss]ecret|[Tt]oken|Key))|\.[Ee]quals)\(\s{0,40}(?=["'`])/,
  // A "name" entry followed by a "value" entry
  paired:
    /(?<=(?:[Nn]ame|[Kk]ey)"?[:=] ?["']?[\w.:-]{1,64})["']?,?\s{1,40}"?\w{0,9}[Vv]alue"?[:=] ?|(?<=fill_in ["'][\w ]{1,64})["'], with: (?=["'])|(?<=type="password)"[^<>\n]{0,120}? value=(?=")/,
  // <name>value</name>, <entry key="name">value</entry>, <key>name</key><string>value</string>
  element:
    /(?:(?<=<[\w.:-]{1,64})|(?<= (?:name|key)="[\w.-]{1,64})"|<\/key>\s{0,40}<string)>(?:<!\[CDATA\[|(?=[^\n<]{1,256}<\/))/,
  // --name value, "--name", "value", ENV NAME value
  argument:
    /(?<=(?:(?<![\w-])--?|\b(?:ENV|setx?|set -g?x|configure set) )[\w-]{1,64})(?: (?![-=])|["'], ?(?=["'][^-])(?!"\w{1,32}":))/,
  // A line of its own, as in redis.conf and Gradle: name value
  directive:
    /(?<=(?:^|\n)[ \t]{0,40}(?:\w{0,16}(?:header|param|SetEnv) )?[\w.-]{1,64})[ \t]{1,40}(?=(?:[^\s=:]\S{0,200}|"[^\n]{1,200}"|'[^\n]{1,200}');?\r?(?:\n|$))/,
  // The password for the admin is value
  stated: new RegExp(`(?:${OWNER.source}${VERB.source})?(?: |${COMMENT_WRAP.source})`),
}).map(([link, pattern]) => ({ link, pattern: new RegExp(pattern, "y") }));

/** Most hints are in a name that is only used, which this tells at once. */
const MAY_GET_VALUE = /[\w-]{1,48}(?:[\s"':=?[\]<>|*`\\!]|\(\s{0,40}["'`]|\.[Ee]quals|,(?:\w|\s+["']))/y;
const SURE_LINKS = new Set(["fallback", "element", "paired"]);
const SETTING_START = /(?:^|\n)[ \t#;\ufeff-]{0,64}(?:export |ENV |ARG )?["']?[\w.]*$/;
const SHELL_NAME = /^[A-Z\d_]+$|^-/;
/** As in a query or a connection string. A call's arguments have commas between them. */
const AMONG_PARAMETERS = /(?:\w=[^\s,()]+[ &]|\w\?)$/;
const CONNECTION_FIELD = /=[^;\n]*; ?$/;

/** The secret given to the name that has a hint at `offset`. */
export function assignmentAt(text: string, offset: number, format: Format): SecretRange | undefined {
  MAY_GET_VALUE.lastIndex = offset;
  const found = MAY_GET_VALUE.test(text) && nameAt(text, offset);
  if (!found) return undefined;
  const { name, end: nameEnd } = found;
  const ownClass = classOf(name);
  if (!ownClass) return undefined;
  const nameClass = format.holdsTranslations ? "action" : ownClass;
  const before = text.slice(Math.max(0, nameEnd - name.length - SAMPLE_LENGTH), nameEnd - name.length);
  if (/\? ["']$/.test(before.slice(-3))) return undefined; // A branch of `a ? "password" : "text"`.

  for (const { link, pattern } of LINKS) {
    pattern.lastIndex = nameEnd;
    const written = pattern.exec(text)?.[0];
    if (written === undefined) continue;
    const extent = extentAfter(
      link,
      written.trimEnd() === "=" && CONNECTION_FIELD.test(before) ? "=" : written,
      name,
      before,
      format,
    );
    const value = valueAfter(link, text, pattern.lastIndex, extent, format);
    if (!value || !isSpelledOut(value, format) || restatesName(value.sample, name)) continue;
    const isSure = value.quote !== "" || SURE_LINKS.has(link) || extent === "line" || extent === "field" ||
      (written === "=" && AMONG_PARAMETERS.test(before)) ||
      (written === ": " && format.dialect === "yaml" && /\{[^{}\n]*$/.test(before) && /[{,] ?$/.test(before)) ||
      (extent === "word" && (written === "=" || (format.holdsSettings && /^[A-Z]|^--/.test(name))));
    const isSecret = link === "stated" || (link === "directive" && format.dialect === "prose")
      ? isStatement(name, nameClass, written, value)
      : isSecretFor(nameClass, value.sample, isSure);
    if (!isSecret) continue;
    const mayBeCode = link === "stated" ||
      !(value.quote || link === "element" || (link === "fallback" && written === ":"));
    if (format.dialect === "code" && mayBeCode && !isInsideText(text, nameEnd)) continue;
    return {
      kind: kindOf(nameClass),
      from: value.from,
      to: /[|>]-?\r?\n/.test(written) && format.dialect === "yaml" ? blockEnd(text, value.from) : value.to,
    };
  }
  return undefined;
}

/** Where the YAML block ends whose first line starts at `from`. */
function blockEnd(text: string, from: number): number {
  const indent = from - text.lastIndexOf("\n", from) - 1;
  const block = new RegExp(`.*(?:(?:\\r?\\n)+ {${indent}}.*)*`, "y");
  block.lastIndex = from;
  return from + block.exec(text)![0].length;
}

/** How far a value without quotes reaches after this link. */
function extentAfter(link: string, written: string, name: string, before: string, format: Format): Extent {
  const { dialect, holdsSettings } = format;
  if (link === "argument") return "word";
  if (link === "paired" && dialect === "yaml") return "line";
  if (link === "directive") return dialect === "settings" ? "line" : "text";
  if (link !== "assigned") return "text";
  if (holdsSettings && SETTING_START.test(before)) {
    if (written === "=" && /- ["']$/.test(before)) return "field";
    const isWord = written === "=" &&
      (dialect === "shell" || (dialect === "yaml" && !/- $/.test(before)) || /["']$/.test(before));
    return isWord ? "word" : "line";
  }
  if (written !== "=") return "text";
  if (/^(?:password|pwd)$/i.test(name) && CONNECTION_FIELD.test(before)) return "field";
  return SHELL_NAME.test(name) || dialect === "shell" || /-D[\w.]*$/.test(before) ? "word" : "text";
}

function valueAfter(link: string, text: string, from: number, extent: Extent, format: Format): Value | undefined {
  const closed = link === "element"
    ? /^(?:.*?(?=\]\]>)|[^<]*)/
    : link === "fallback" && !/["']/.test(text.charAt(from)) && /^[^}\n]*(?=\})/;
  if (closed) {
    const [sample = ""] = closed.exec(text.slice(from, from + 2 * SAMPLE_LENGTH)) ?? [];
    return { from, to: from + sample.length, sample, quote: "" };
  }
  const value = valueAt(text, from, extent, format);
  return value && (value.quote || isData(value.sample, extent, format)) ? value : undefined;
}

/** Whether a bare value is no YAML anchor, tag, comment or collection, and no call, index or type. */
function isData(sample: string, extent: Extent, { dialect }: Format): boolean {
  if (extent === "field") return true;
  if (extent === "text") {
    const isCode = /^\$?[A-Za-z_][\w.:>-]*(?:[([<]|\?\.)/.test(sample) &&
      (/[([]["']/.test(sample) || !isOpaque(sample));
    return !isCode && !/^[*&|>[{#=(<]/.test(sample);
  }
  if (dialect === "yaml" && extent === "line") {
    return !/^(?:[*&][\w-]+$|[&!]\S+ |!!?\w+$|[|>][+-]?$|[[{#])/.test(sample);
  }
  return !/^[([{]$|^\(.*[ "']|^`.*|^[\w.]+\(["'$]/.test(sample) || (extent === "line" && dialect !== "shell");
}

/** `RESET_PASSWORD = "/auth/reset-password"` names something, as `apiKey: "X-Api-Key"` and `secret: "Secret"` do. */
function restatesName(value: string, name: string): boolean {
  const letters = (text: string) => text.replace(/[_.:/ -]/g, "").toLowerCase();
  // A dotted key, such as a translation's: `label.password`.
  if (
    /^[a-z]+(?:\.[a-z-]+)+$/.test(value) &&
    value.split(".").some((word) => word.length > 2 && letters(name).includes(letters(word)))
  ) return true;
  const isCompound = /^\/?[a-z]+(?:[_.:/-][a-z]+)+\/?$/i.test(value) && /[_.-]|[a-z][A-Z]/.test(name);
  return isCompound ? letters(value).endsWith(letters(name)) : letters(value) === letters(name);
}

/** A quoted value after a verb, or after "password" itself, is as sure as an assignment. With neither, it needs both letters and digits. */
function isStatement(name: string, nameClass: NameClass, link: string, { sample, quote }: Value): boolean {
  const hasVerb = /(?:is|was|to|now|:)\s\W*$/.test(link);
  if (!hasVerb && !quote && !/^(?=.*\d)(?=.*[a-z])[^/=]+$/i.test(sample)) return false;
  const isSure = (hasVerb ? quote !== "" : /["']/.test(quote) && /passw/i.test(name)) && nameClass === "password" &&
    !/\s/.test(sample) &&
    !/ to\s$/.test(link.replace(/(?:set|defaults) to/, ""));
  return isSecretFor(nameClass, sample, isSure);
}
