/** Mends, in masked code, the uses of macros that are no calls to the grammar. Every offset is kept. */

import { GROUP, overwrite } from "./grammar_gaps.ts";
import { blank } from "./masking.ts";

const LONGEST_CALL = 4000;
const MACRO_CALL = /\b(?:_*[A-Z][A-Z\d_]+|va_arg|container_of|\w+_entry(?:_\w+)?) ?\(/g;
/** A macro at the start of a line, where it may write the head of a function. */
const HEAD = new RegExp(
  String.raw`^((?:(?:static|inline|extern) +){0,2})(?:[A-Z][A-Z\d]*_[A-Z\d_]+|[A-Z]{4,}\d*) ?(${GROUP})(?=\s*\{)`,
  "gm",
);
const DESIGNATOR = /(?<=(?:^|[,{])\s*)(?:\.\w+|\[\w+\])+\s*=(?!=)/g;
const TYPE =
  /^\s*(?:char|int|long|short|unsigned|bool|float|double|void)\s*$|^\s*(?!(?:new|delete|sizeof|return|throw|not|co_await)\b)(?:[\w:]+\s+(?!and\b|or\b))+[\w:]+[\s*&]*$|^\s*[\w:]+(?:\s*[*&])+\s*$/;
const TYPE_WORD =
  /\b(?:const|volatile|struct|union|enum|unsigned|signed|long|short|int|char|bool|float|double|void)\b|[*&]/g;
/** A macro before a block, as `TRY {` and `CATCH(error) {` are. One that starts its line heads a function. */
const BEFORE_BLOCK = new RegExp(
  String.raw`\b[A-Z](?<=[;{}]\s*[ \t].)[A-Z\d_]{2,80}(?: ?${GROUP})?[ \n](?=\s*\{)(?![^{}]*\{[^;{}]*\}\s*[.,;)])`,
  "g",
);

/** `EXPORT(int open(void))`, and gMock's `MOCK_METHOD(int, open, (), (const))`. */
const WRAPPED_HEAD = new RegExp(String.raw`^([A-Z][A-Z\d_]+\()([\w *]{1,120}[ *]\w+${GROUP})\)(?=\s*[{;])`, "gm");
const MOCK = new RegExp(
  String.raw`\b(MOCK_METHOD\(\s*)([^,;()]{1,200}),(\s*\w+),(\s*${GROUP})([^;]{0,200}\))(?=;)`,
  "g",
);
const STATIC_MACRO = new RegExp(String.raw`^static(?= [A-Z][A-Z\d_]+${GROUP};)`, "gm");

/** Leaves the declarations that macros are wrapped around. */
export function unwrapped(code: string): string {
  return code.replace(STATIC_MACRO, blank)
    .replace(WRAPPED_HEAD, (_, opening, head) => `${blank(opening)}${head} `)
    .replace(MOCK, (_, opening, type, name, list, rest) => `${blank(opening)}${type} ${name} ${list}${blank(rest)}`);
}

/** `COMMAND(open, char *path) {` becomes `COMMAND(_) {`. What it said is read from the source. */
export function withPlainHeads(code: string): string {
  return code.replace(HEAD, (found, storage: string, list: string, offset: number) => {
    // A line above that ends in a word gives the result type of a function that is only named in capitals.
    const isTyped = /[\w*]\s*$/.test(code.slice(Math.max(0, offset - 40), offset).replace(/\f/g, ";"));
    if (isTyped || list.length < 3 || list[1] === "\n" || /^\(void\)$/.test(list)) return found;
    return `${blank(storage)}${found.slice(storage.length, -list.length)}${overwrite(list.slice(0, -1), "(_")})`;
  });
}

/** Blanks the macros among declarations that take initialisers, whose braces would pass for a body. */
export function withoutInitialisingMacros(code: string): string {
  return rewriteCalls(
    code,
    /^(?:static +)?[A-Z][A-Z\d_]+ ?\(/gm,
    (opening, list) => /^[^;]*(?:\{|[(,]\s*\.\w+ ?=)[^;]*$/.test(list) ? blank(`${opening}${list})`) : undefined,
  );
}

/** A function's body, in which macros take only expressions. */
export function withPlainArguments(body: string): string {
  const mended = rewriteCalls(body, MACRO_CALL, (opening, list) => {
    const plain = plainArguments(list);
    return plain === list ? undefined : `${opening}${plain})`;
  });
  return mended.replace(BEFORE_BLOCK, (head) => head.endsWith(" ") ? `${head.slice(0, -1)};` : blank(head));
}

function rewriteCalls(code: string, calls: RegExp, rewrite: (opening: string, list: string) => string | undefined) {
  let result = code;
  // Inner calls come later, and are mended first.
  for (const { 0: opening, index } of [...code.matchAll(calls)].reverse()) {
    const from = index + opening.length, to = closingOf(result, from);
    const rewritten = to === undefined ? undefined : rewrite(opening, result.slice(from, to));
    if (rewritten) result = result.slice(0, index) + rewritten + result.slice(to! + 1);
  }
  return result;
}

function closingOf(code: string, from: number): number | undefined {
  for (let offset = from, depth = 1; offset < Math.min(code.length, from + LONGEST_CALL); offset++) {
    if (code[offset] === "(") depth++;
    else if (code[offset] === ")" && --depth === 0) return offset;
  }
}

function plainArguments(list: string): string {
  const plain = splitArguments(list).map(plainArgument);
  // An argument that has gone takes a comma with it.
  let hasEarlier = false;
  return plain.map((argument, position) => {
    const isGiven = /\S/.test(argument), comma = position === 0 ? "" : isGiven && hasEarlier ? "," : " ";
    hasEarlier ||= isGiven;
    return comma + argument;
  }).join("");
}

function plainArgument(argument: string): string {
  if (/^[\s<>=!+*/%&|^-]*$/.test(argument)) return blank(argument);
  if (argument.length < 200 && TYPE.test(argument)) {
    return argument.replace(TYPE_WORD, blank).replace(/[\w:]+(?=\s+\w)/g, blank);
  }
  if (/^\s*[.[{]/.test(argument) && !argument.includes(";") && !/^\s*\[[^\]]*\]\s*[({a-z]/.test(argument)) {
    const values = argument.replace(DESIGNATOR, blank);
    return /^\s*\{/.test(values) ? plainArguments(values.replace(/^(\s*)\{|\}(?=\s*$)/g, blank)) : values;
  }
  return argument;
}

/** The arguments between the commas that stand in no brackets. */
export function splitArguments(list: string): string[] {
  const all: string[] = [];
  let depth = 0, from = 0;
  for (const { 0: mark, index } of list.matchAll(/[,()[\]{}]/g)) {
    if (mark !== ",") depth += "([{".includes(mark) ? 1 : -1;
    else if (depth === 0) all.push(list.slice(from, index)), from = index + 1;
  }
  return [...all, list.slice(from)];
}
