import type { Cite } from "../../base/cite.ts";
import { lineFinder } from "../../base/text.ts";
import { MalformedError } from "../../text/data/tree.ts";

/** `name(arguments)` in a script. */
export interface Call {
  name: string;
  /** All that stands between its brackets, cut short where that is very long. */
  text: string;
  cite: Cite;
}

const LONGEST_ARGUMENTS = 4000;

/** Every call in a script that has no comments, in the order written. */
export function readCalls(path: string, code: string): Call[] {
  const lineOf = lineFinder(code);
  const calls: Call[] = [], open: { call: Call; from: number }[] = [];
  for (const { 0: token, 1: name, index } of code.matchAll(/"(?:[^"\\]|\\[^]){0,4000}"|\\.|\b(\w+)[ \t]*\(|[()]/g)) {
    if (token === ")") {
      const closed = open.pop();
      if (!closed) throw new MalformedError(lineOf(index), 'a ")" closes nothing');
      closed.call.text = code.slice(closed.from, Math.min(index, closed.from + LONGEST_ARGUMENTS));
      closed.call.cite.end = lineOf(index);
    } else if (name || token === "(") {
      const call = { name, text: "", cite: { path, start: lineOf(index), end: lineOf(index) } };
      open.push({ call, from: index + token.length });
      if (name) calls.push(call);
    }
  }
  if (open.length > 0) throw new MalformedError(open.at(-1)!.call.cite.start, '"(" is never closed');
  return calls;
}
