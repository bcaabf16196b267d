/** Finds the values in a list or map under a name such as `PASSWORDS`. Each is judged as if it alone were assigned. */

import { classOf, isSecretFor, kindOf, nameAt, type NameClass } from "./names.ts";
import type { Format, SecretRange } from "./secret_policy.ts";
import { isSecretValue, isVariable, SAMPLE_LENGTH } from "./secret_values.ts";

interface Item {
  from: number;
  to: number;
  /** It stands beside a key, so it may be a label or a setting. */
  isKeyed: boolean;
  isQuoted: boolean;
}

/** The items of a list, and where the reading stopped. */
interface Reading {
  items: Item[];
  end: number;
}

/** Most hints are no name that is given a value, which this tells at once. */
const GIVES_VALUE = /[\w-]{1,48}[\\"'\]]{0,3}[ \t]{0,40}[:=?+[]/y;
const NAME_END = /[\w-]{1,48}(?![\w-])(?:\\?["']\]?)?/;
/** `: list[str]`, and Go's ` []string` or C's `[]` after the name. */
const TYPE = /(?:\??: ?[\w.&'[\]<>|,; ]{1,48}?(?= ?=)| ?\[\w{0,8}\](?:string)?)?/;
const SIGN = /[ \t]{0,40}(?<sign>:=|=>|\+?=|:)\s{0,40}/;
/** What makes a collection of its arguments, such as `List.of(`, `new String[] {`, `[]string{` and `vec![`. */
const MAKER = new RegExp(
  [
    /(?:new )?(?:[\w.]{0,24}\.(?:of|asList|freeze)|\w{0,12}(?:[Ll]ist|[Ss]et|[Aa]rray|[Mm]ap|tuple|dict)(?:Of)?)/,
    /new(?: \w{1,24})? ?\[\]|(?:map)?\[[\w.]{0,8}\]string|vec!|&|@|%[wW]/,
  ].map(({ source }) => source).join("|"),
);
const OPENING = new RegExp(
  `${NAME_END.source}${TYPE.source}${SIGN.source}(?<maker>(?:${MAKER.source})(?:<[\\w, ]{0,32}>)? ?)?(?=[[({])`,
  "y",
);
const BLOCK_OPENING = /(?<=(?:^|\n)(?<indent>[ -]{0,64})["']?[\w.-]{0,64})[\w-]{1,48}["']?:[ \t]*(?:#.*)?(?=\r?\n)/y;
const BLOCK_LINE = /\r?\n(?<indent> *)(?:(?<dash>- +)|(?<key>["']?[\w.@-]+["']?: +))?(?<rest>.*)/y;
const SCALAR = /^(?:"(?<double>[^"]*)"|'(?<single>[^']*)'|(?<bare>[^\s"'*&!|>[{#]\S*(?<!:)))[ \t]*(?: #.*)?$/;
/** `NAMES=a,b` and `names = "a,b"`. */
const JOINED_OPENING = new RegExp(`${NAME_END.source}${SIGN.source}(?<quote>["']?)(?=[^\\s"',([{=]{1,128},\\S)`, "y");
const JOINED = /[^\s"']*/y;

/** A comment, a string, a bracket or other mark, or a word. */
const TOKEN = new RegExp(
  `\\s*(?:${
    [
      /(?<comment>(?:#|\/\/)\s.*|\/\*[^*]*\*\/)/,
      /[bru]?(?<quote>\\?["'`])(?<text>(?:(?!\k<quote>)(?:[^\\\n]|\\.)){0,8192})\k<quote>/,
      /(?<mark>=>|[[\](){},:;=])/,
      /(?<word>[^\s[\](){},:;="'`]+)/,
    ].map(({ source }) => source).join("|")
  })`,
  "dy",
);
const PLURAL = /(?:s|s?_(?:list|set|array|map|fallbacks))$/;
const VALIDATION_RULE = /^[a-z_]+:/;
const PACKAGE_VERSION = /@\d+\.\d/;
/** What a key or token is made of. The `tokens` of a lexer are patterns, operators and words. */
const KEY_SHAPE = /^[A-Za-z\d][\w+/=.~!@#$%&-]*$/;
const DEEPEST = 4;
/** Lists nest, so a text may be read more than once; a text made of openings must not be read once for each. */
const MOST_READINGS = 6;

/** Finds the secrets in the list whose name has a hint at `offset`. */
export type ListFinder = (offset: number) => SecretRange[];

/** Gives the finder for one text. */
export function listFinder(text: string, format: Format): ListFinder {
  let allowance = MOST_READINGS * text.length;
  return (offset) => {
    const list = allowance > 0 && matchAt(GIVES_VALUE, text, offset) ? listAt(text, offset, format) : undefined;
    const name = list && nameAt(text, offset)?.name;
    if (!name) return [];
    const singular = classOf(name, PLURAL), isPlural = singular !== undefined;
    const nameClass = singular ?? classOf(name);
    if (!nameClass || nameClass === "action" || format.holdsTranslations) return [];
    const { items, end } = list.read();
    allowance -= end - offset;
    // Under one `password` key stand rules and labels more often than passwords.
    const isSure = isPlural || list.isAssigned;
    return items.filter((item) => (isPlural || !item.isKeyed) && isSecretItem(text, item, nameClass, isSure))
      .map(({ from, to }) => ({ kind: kindOf(nameClass), from, to, isListed: true }));
  };
}

/** The list that follows the name at `offset`, whatever that name is. */
function listAt(text: string, offset: number, format: Format): { isAssigned: boolean; read(): Reading } | undefined {
  const { dialect, holdsSettings } = format;
  const opening = matchAt(OPENING, text, offset);
  if (opening) {
    const { sign, maker = "" } = opening.groups!;
    const takesWords = holdsSettings || maker.startsWith("%");
    return { isAssigned: sign.endsWith("="), read: () => bracketed(text, offset + opening[0].length, takesWords) };
  }
  const block = dialect === "yaml" && matchAt(BLOCK_OPENING, text, offset);
  if (block) {
    return { isAssigned: false, read: () => indented(text, offset + block[0].length, block.groups!.indent.length) };
  }
  const joined = matchAt(JOINED_OPENING, text, offset), isQuoted = Boolean(joined?.groups?.quote);
  if (joined && (isQuoted || dialect === "environment")) {
    return { isAssigned: false, read: () => joinedByCommas(text, offset + joined[0].length, isQuoted) };
  }
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

function isSecretItem(text: string, item: Item, nameClass: NameClass, isSure: boolean): boolean {
  const value = text.slice(item.from, Math.min(item.to, item.from + SAMPLE_LENGTH));
  // Compose and Kubernetes list secrets by their names.
  if (!item.isQuoted && /[_-]/.test(value) && classOf(value)) return false;
  if (PACKAGE_VERSION.test(value) || isVariable(value)) return false;
  if (nameClass !== "password" && !(KEY_SHAPE.test(value) && isSecretValue(value, "mixed"))) return false;
  if (!isSure || item.isKeyed) return !VALIDATION_RULE.test(value) && isSecretFor(nameClass, value, false);
  return isSecretFor(nameClass, value, true);
}

/**
 * The literals between a bracket and its partner. What is passed to a call or an index is no item, and the fields of a
 * record further in go by their own names.
 */
function bracketed(text: string, start: number, takesWords: boolean): Reading {
  const items: Item[] = [];
  /** For each open bracket, whether it holds items. */
  const open: boolean[] = [];
  let end = start, previous = ",", pending: Item | undefined;
  for (let token; (token = matchAt(TOKEN, text, end));) {
    end += token[0].length;
    const { comment, quote, mark, word } = token.groups!;
    if (comment !== undefined) continue;
    if (pending && (mark ? /[,\])}]/.test(mark) : takesWords && /^\s/.test(token[0]))) items.push(pending);
    pending = undefined;
    if (mark === undefined) {
      const [from, to] = token.indices!.groups![quote ? "text" : "word"]!;
      const isKeyed = /^(?::|=>?)$/.test(previous);
      const startsItem = (isKeyed && open.length === 1) || /^[,[({]$/.test(previous) ||
        (takesWords && !previous && /^\s/.test(token[0]));
      if (open.at(-1) && startsItem && (quote || takesWords)) pending = { from, to, isKeyed, isQuoted: !word };
    } else if (/[[({]/.test(mark)) open.push((open.at(-1) ?? true) && /^[,[({]$/.test(previous));
    else if (/[\])}]/.test(mark)) open.pop();
    if (open.length === 0 || open.length > DEEPEST || mark === ";") break;
    previous = mark ?? "";
  }
  return { items, end };
}

/** The scalars directly under a YAML key whose line is indented by `outer`. */
function indented(text: string, start: number, outer: number): Reading {
  const items: Item[] = [];
  let end = start, level: number | undefined;
  for (let line; (line = matchAt(BLOCK_LINE, text, end)); end += line[0].length) {
    const { indent, dash, key, rest } = line.groups!;
    if (!dash && !key && /^(?:#|$)/.test(rest)) continue;
    if (indent.length < outer + (dash ? 0 : 1)) break;
    const { double, single, bare } = (dash ?? key) && SCALAR.exec(rest)?.groups || {};
    const value = double ?? single ?? bare;
    if (indent.length !== (level ??= indent.length) || value === undefined) continue;
    const from = end + line[0].length - rest.length + (bare ? 0 : 1);
    items.push({ from, to: from + value.length, isKeyed: !dash, isQuoted: !bare });
  }
  return { items, end };
}

function joinedByCommas(text: string, start: number, isQuoted: boolean): Reading {
  const [value] = matchAt(JOINED, text, start)!;
  const items = [...value.matchAll(/[^,]+/g)]
    .map(({ 0: part, index }) => ({ from: start + index, to: start + index + part.length, isKeyed: false, isQuoted }));
  return { items, end: start + value.length };
}
