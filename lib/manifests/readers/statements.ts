/** Splits a script with braces (Groovy, Kotlin, HCL) into statements, without understanding or running it. */

import type { Cite } from "../../base/cite.ts";
import { lineFinder } from "../../base/text.ts";
import { MalformedError } from "../../text/data/tree.ts";

/** A statement, or the head of a block. */
export interface Statement {
  /** Without comments. */
  text: string;
  /** The heads of the blocks around it, from the outermost. */
  within: Statement[];
  cite: Cite;
}

const STRING = /"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:[^"\\\n]|\\.){0,4000}"|'(?:[^'\\\n]|\\.){0,4000}'/.source;
const COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/.source;
const DEEPEST = 100;
/** No declaration is longer, and the limit bounds the work of the patterns that read one. */
const LONGEST_STATEMENT = 4000;

/** `text` with its comments as spaces, so that offsets and lines stay. `more` matches further text to blank. */
export function withoutComments(text: string, more?: RegExp): string {
  const pattern = new RegExp(`(?<kept>${STRING}|\\\\.)|${more ? `${more.source}|` : ""}${COMMENT}`, "g");
  return text.replace(pattern, (match, kept) => kept ?? match.replace(/[^\n]/g, " "));
}

/** The statements of a script that has no comments. Round and square brackets keep a statement together. */
export function readStatements(path: string, code: string): Statement[] {
  const lineOf = lineFinder(code);
  const statements: Statement[] = [];
  let within: Statement[] = [], start = 0, brackets = 0, opened = 0;

  function finish(end: number): Statement {
    const written = code.slice(start, end);
    const text = written.trim();
    const first = Math.min(end - written.trimStart().length, code.length - 1);
    const cite = { path, start: lineOf(first), end: lineOf(first + Math.max(0, text.length - 1)) };
    const statement = { text: text.slice(0, LONGEST_STATEMENT), within, cite };
    if (text !== "") statements.push(statement);
    start = end + 1;
    return statement;
  }

  for (const { 0: token, index } of code.matchAll(new RegExp(`${STRING}|\\\\[^]|,[ \\t]*\\n|[\\n;{}()[\\]]`, "g"))) {
    if (token === "(" || token === "[") opened = brackets++ === 0 ? index : opened;
    else if (token === ")" || token === "]") brackets = Math.max(0, brackets - 1);
    else if (brackets > 0) continue;
    else if (token === "\n" || token === ";") finish(index);
    else if (token === "{") within = [...within, finish(index)];
    else if (token === "}") {
      finish(index);
      if (within.length === 0) throw new MalformedError(lineOf(index), 'a "}" closes no block');
      within = within.slice(0, -1);
    }
    if (within.length > DEEPEST) throw new MalformedError(lineOf(index), "nested too deeply to read");
  }
  if (brackets > 0) throw new MalformedError(lineOf(opened), `"${code[opened]}" is never closed`);
  if (within.length > 0) throw new MalformedError(within.at(-1)!.cite.start, "a block is never closed");
  finish(code.length);
  return statements;
}

/** The contents of the quoted strings in `text`. */
export function stringsIn(text: string): string[] {
  return (text.match(new RegExp(STRING, "g")) ?? []).map((quoted) => {
    const quotes = /^(?:"""|''')/.test(quoted) ? 3 : 1;
    return quoted.slice(quotes, -quotes);
  });
}

/** The string that follows `label:`, `label =` or `:label =>` in `text`. */
export function labelled(text: string, label: string): string | undefined {
  return new RegExp(`\\b${label}\\s*(?::|=>?)\\s*["']([^"']*)["']`).exec(text)?.[1];
}
