/** The facts that directives give: includes, macros, and the calls and constants in macros and conditions. */

import { clip, lineFinder, oneLine } from "../../base/text.ts";
import { type Expr, text } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { type Directive, directivesOf } from "./directives.ts";
import { namePattern } from "./macro_functions.ts";
import { mask } from "./masking.ts";
import { isHeader } from "./paths.ts";

const LONGEST_VALUE = 60;
const MACRO_HEAD = /^\s+(\w+)(?:\(([^)]*)\))?/;
/** A call in a macro's body. After another word, the name is being declared. */
const CALL = /(?<![\w.>:]|#[ \t]{0,8}|\b(?!return|else|do)\w{1,40}[ \t]{1,8})([A-Za-z_]\w*)[ \t]*\(/g;
const CONSTANT = /(?<![\w.>:]|#[ \t]{0,8})_*[A-Z][A-Z\d_]+\b(?![ \t]*(?:\(|##))/g;
const KEYWORD = /^(?:if|for|while|switch|return|sizeof|defined|do|else|void|int|char|__\w+__)$/;

type LineFinder = (offset: number) => number;

export function readDirectives(file: FactBuilder): void {
  const lineAt = lineFinder(file.source);
  const directives = directivesOf(mask(file.source));
  directives.forEach((directive, position) => {
    if (directive.keyword === "include") readInclude(directive, file, lineAt);
    else if (directive.keyword === "define" && !isGuard(directive, directives[position - 1])) {
      defineMacro(directive, file, lineAt);
    } else if (/^(?:(?:el)?if(?:n?def)?|undef)$/.test(directive.keyword)) {
      const { rest: text, end } = directive, line = lineAt(directive.start);
      const within = file.facts.definitions.findLastIndex((it) => it.start < line && line < it.end);
      mentionConstants({ text, start: end - text.length, within: within === -1 ? undefined : within }, file, lineAt);
    }
  });
}

function isGuard({ rest }: Directive, previous: Directive | undefined): boolean {
  const name = /^\s+(\w+)\s*$/.exec(rest)?.[1];
  return name !== undefined && previous?.keyword.startsWith("if") === true && previous.rest.includes(name);
}

/** The specifier keeps its angle brackets, since they change where it is looked for. */
function readInclude({ rest, end }: Directive, file: FactBuilder, lineAt: LineFinder): void {
  const [, quoted, bracketed] = /^\s*(?:"([^"\n]+)"|(<[^>\n]+>))/.exec(file.source.slice(end - rest.length, end)) ?? [];
  const specifier = quoted ?? bracketed;
  if (specifier) file.facts.imports.push({ specifier, line: lineAt(end - rest.length), names: [] });
}

function defineMacro({ rest, end }: Directive, file: FactBuilder, lineAt: LineFinder): void {
  const [head, name, parameters] = MACRO_HEAD.exec(rest) ?? [];
  if (head === undefined) return;
  const body = rest.slice(head.length).trimEnd();
  const bodyStart = end - rest.length + head.length;
  const span = { start: lineAt(end - rest.length), end: lineAt(bodyStart + body.length - 1) };
  const written = oneLine(file.source.slice(bodyStart, bodyStart + body.length).replaceAll("\\\n", " "));
  const shown = parameters !== undefined ? "" : written.length <= LONGEST_VALUE ? written : "…";
  const value: Expr | undefined = /^"[^"\\]*"$/.test(written) ? text(written.slice(1, -1)) : undefined;
  const pattern = parameters === undefined ? undefined : namePattern(parameters, body);
  const within = file.facts.definitions.push({
    ...span,
    name,
    kind: parameters === undefined ? "constant" : "function",
    visibility: isHeader(file.path) ? "public" : "private",
    signature: clip(oneLine(`#define ${head.replaceAll("\\\n", " ")} ${shown}`), 5 * LONGEST_VALUE),
    doc: file.docAbove(span.start),
    value,
    namingArgument: pattern?.length === 1 ? pattern[0] as number : undefined,
  }) - 1;

  const own = new Set([name, ...parameters?.match(/\w+/g) ?? []]);
  for (const { 1: callee, index } of body.matchAll(CALL)) {
    if (own.has(callee) || KEYWORD.test(callee)) continue;
    const line = lineAt(bodyStart + index);
    file.facts.calls.push({ start: line, end: line, within, callee: { is: "name", name: callee, line }, args: [] });
    file.spelled.account({ startIndex: bodyStart + index, endIndex: bodyStart + index + callee.length });
  }
  const nameStart = bodyStart - head.length + head.indexOf(name);
  file.spelled.account({ startIndex: nameStart, endIndex: bodyStart });
  mentionConstants({ text: body, start: bodyStart, within, own }, file, lineAt);
}

interface Stretch {
  text: string;
  start: number;
  within?: number;
  /** The names that mean nothing outside. */
  own?: ReadonlySet<string>;
}

/** Only names in capitals are linked. Any other may be a local of the place where the macro is used. */
function mentionConstants({ text, start, within, own }: Stretch, file: FactBuilder, lineAt: LineFinder): void {
  for (const { 0: name, index } of text.matchAll(CONSTANT)) {
    if (own?.has(name)) continue;
    const startIndex = start + index;
    file.facts.mentions.push({ value: { is: "name", name, line: lineAt(startIndex) }, within });
    file.spelled.account({ startIndex, endIndex: startIndex + name.length });
  }
}
