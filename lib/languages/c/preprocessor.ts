/** The facts that directives give: includes, macros, and the calls that macros make. */

import { clip, lineFinder, oneLine } from "../../base/text.ts";
import { type Expr, text } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { type Directive, directivesOf } from "./directives.ts";
import { mask } from "./masking.ts";
import { isHeader } from "./paths.ts";

const LONGEST_VALUE = 60;
const MACRO_HEAD = /^\s+(\w+)(?:\(([^)]*)\))?/;
/** A call in a macro's body. After another word, the name is being declared. */
const CALL = /(?<![\w.>:]|#[ \t]{0,8}|\b(?!return|else|do)\w{1,40}[ \t]{1,8})([A-Za-z_]\w*)[ \t]*\(/g;
const KEYWORD = /^(?:if|for|while|switch|return|sizeof|defined|do|else|void|int|char|__\w+__)$/;

export function readDirectives(file: FactBuilder): void {
  const lineAt = lineFinder(file.source);
  const directives = directivesOf(mask(file.source));
  directives.forEach((directive, position) => {
    if (directive.keyword === "include") readInclude(directive, file, lineAt);
    else if (directive.keyword === "define" && !isGuard(directive, directives[position - 1])) {
      defineMacro(directive, file, lineAt);
    }
  });
}

function isGuard({ rest }: Directive, previous: Directive | undefined): boolean {
  const name = /^\s+(\w+)\s*$/.exec(rest)?.[1];
  return name !== undefined && previous?.keyword.startsWith("if") === true && previous.rest.includes(name);
}

/** The specifier keeps its angle brackets, since they change where it is looked for. */
function readInclude({ rest, end }: Directive, file: FactBuilder, lineAt: (offset: number) => number): void {
  const [, quoted, bracketed] = /^\s*(?:"([^"\n]+)"|(<[^>\n]+>))/.exec(file.source.slice(end - rest.length, end)) ?? [];
  const specifier = quoted ?? bracketed;
  if (specifier) file.facts.imports.push({ specifier, line: lineAt(end - rest.length), names: [] });
}

function defineMacro({ rest, end }: Directive, file: FactBuilder, lineAt: (offset: number) => number): void {
  const [head, name, parameters] = MACRO_HEAD.exec(rest) ?? [];
  if (head === undefined) return;
  const body = rest.slice(head.length).trimEnd();
  const bodyStart = end - rest.length + head.length;
  const span = { start: lineAt(end - rest.length), end: lineAt(bodyStart + body.length - 1) };
  const written = oneLine(file.source.slice(bodyStart, bodyStart + body.length).replaceAll("\\\n", " "));
  const shown = parameters !== undefined ? "" : written.length <= LONGEST_VALUE ? written : "…";
  const value: Expr | undefined = /^"[^"\\]*"$/.test(written) ? text(written.slice(1, -1)) : undefined;
  const within = file.facts.definitions.push({
    ...span,
    name,
    kind: parameters === undefined ? "constant" : "function",
    visibility: isHeader(file.path) ? "public" : "private",
    signature: clip(oneLine(`#define ${head.replaceAll("\\\n", " ")} ${shown}`), 5 * LONGEST_VALUE),
    doc: file.docAbove(span.start),
    value,
  }) - 1;

  const own = new Set([name, ...parameters?.match(/\w+/g) ?? []]);
  for (const { 1: callee, index } of body.matchAll(CALL)) {
    if (own.has(callee) || KEYWORD.test(callee)) continue;
    const line = lineAt(bodyStart + index);
    file.facts.calls.push({ start: line, end: line, within, callee: { is: "name", name: callee, line }, args: [] });
  }
}
