/** Rewrites what the C# grammar cannot read. Every character keeps its offset. */

import { blank } from "../managed/reading.ts";

const DIRECTIVE = /^[ \t]*#[ \t]*(if|elif|else|endif|region|endregion|pragma|nullable)\b/;
const EMPTY_COLLECTION = /(?<=[=(,] ?|(?:=>|[?:]|return) |\n[ \t]{1,40})\[\](?=[;,)\s])/g;
/** `params` before anything but an array. */
const REST_OF_A_COLLECTION = /\bparams(?= (?:scoped )?[\w.]{1,80}<[^()=]{1,200}?> \w{1,80}\s{0,40}[)\]])/g;
/** A block of extensions is written like a class with a primary constructor. */
const EXTENSION_BLOCK = /^([ \t]{0,80})extension(?= ?(?:<[^()]{1,200}>)?\([^;{}]{1,400}\{)/gm;
const CONDITIONAL_ASSIGNMENT = /\?(?=(?:\??\.\w{1,80}|\??\[[^\]\n]{1,80}\]){1,8} (?:[-+*/%&|^]|\?\?|<<|>>)?=[^=>])/g;
const COMPOUND_OPERATOR = /(\boperator (?:checked )?(?:[-+*/%&|^]|<<|>>>?))=/g;
/** What says nothing that is linked: a script's directives, the dots before a slice's name, an untyped parameter's mode. */
const NEEDLESS = /^#[!:].*|\.\.(?= ?var )|\b(?:ref|out|in|scoped) (?=\w{1,80}(?:, (?:\w{2,6} )?\w{1,80}){0,8}\) =>)/gm;

interface Branch {
  isKept: boolean;
  lines: string[];
  /** The last line of code above the `#if`. */
  before: string;
}

function isCode(line: string): boolean {
  return line.trim() !== "" && !line.trimStart().startsWith("//");
}

/** Whether lines are whole statements or members. */
function standsAlone(lines: string[]): boolean {
  const code = lines.filter(isCode).map((line) => line.trim()).join(" ");
  return code === "" ||
    (/^[\w[]/.test(code) && /[;}]$/.test(code) && code.split("{").length === code.split("}").length);
}

/** Keeps all branches of an `#if` where each is whole, and else the first. */
function withoutDirectives(source: string): string {
  const open: Branch[] = [];
  let before = "";
  return source.split("\n").map((line) => {
    const directive = DIRECTIVE.exec(line)?.[1];
    const branch = open.at(-1);
    if (directive === undefined && branch?.isKept !== false) {
      branch?.lines.push(line);
      if (isCode(line)) before = line.trimEnd();
      return line;
    }
    if (directive === "if") open.push({ isKept: branch?.isKept ?? true, lines: [], before });
    if (directive === "endif") open.pop();
    if (branch?.isKept && (directive === "elif" || directive === "else")) {
      branch.isKept = /(?:^|[;{}\]])$/.test(branch.before) && standsAlone(branch.lines.splice(0));
    }
    return " ".repeat(line.length);
  }).join("\n");
}

export function prepare(source: string): string {
  return withoutDirectives(source).replace(EMPTY_COLLECTION, "@_")
    .replace(REST_OF_A_COLLECTION, blank)
    .replace(EXTENSION_BLOCK, "$1class ___")
    .replace(CONDITIONAL_ASSIGNMENT, " ")
    .replace(COMPOUND_OPERATOR, "$1 ")
    .replaceAll("allows ref struct", "class            ")
    .replace(NEEDLESS, blank);
}
