/** Blade: PHP between `{{` and `}}`, and in directives. Each directive is a call of its name, `@` and all. */

import { lineFinder } from "../../base/text.ts";
import { type Expr, type Field, text } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, lineOf } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { argumentsOf, expression } from "../php/expressions.ts";
import { reference } from "../php/names.ts";
import { syntax as php } from "../php/syntax.ts";
import { blanked, embeddedSyntax, type Piece } from "./embedded.ts";
import { COMPONENT, MOST_LOCALS_PASSED, WHOLE_TEMPLATE as within } from "./family.ts";
import { withoutHoles } from "./links.ts";
import { type Tag, tagsIn } from "./markup.ts";

const OPENING = /\{\{--|@?\{\{|@?\{!!|<\?(?:php|=)|(?<![\w@])@(?:php\b(?![ \t]*\()|verbatim\b|(\w+)[ \t]*\()/g;
const CLOSERS: Readonly<Record<string, string>> = {
  "{{--": "--}}",
  "{{": "}}",
  "@{{": "}}",
  "{!!": "!!}",
  "@{!!": "!!}",
  "<?php": "?>",
  "<?=": "?>",
  "@php": "@endphp",
  "@verbatim": "@endverbatim",
};
const NOT_RUN = /^(?:\{\{--|@\{|@verbatim)/;
/** The rules of a style sheet look like directives. */
const CSS_RULE = /^(?:media|supports|container|import|layer|scope|page)$/;
const LOOP = /^@for(?:each|else)$/;
const INCLUDING = /^@(?:include|extends)/;
const BRACKET_OR_STRING = /[()]|'(?:[^'\\]|\\.){0,4000}'|"(?:[^"\\]|\\.){0,4000}"/gs;
const LONGEST_DIRECTIVE = 10_000;
const BOUND = /^:(?!:)/;

/** Each piece starts with the semicolon that ends the one before. */
function statement(opener: string, code: string, closer = ""): string {
  return `;${blanked(opener.slice(1))}${code}${blanked(closer)}`;
}

function closingBracket(source: string, open: number): number | undefined {
  let depth = 0;
  for (const { 0: found, index } of source.slice(open, open + LONGEST_DIRECTIVE).matchAll(BRACKET_OR_STRING)) {
    if (found === "(") depth++;
    else if (found === ")" && --depth === 0) return open + index;
  }
}

/** A directive's name may be a keyword of PHP, so the parser sees other letters. */
function directive(opener: string, name: string, code: string): string {
  if (name === "for") return statement(opener, code, ")");
  const args = LOOP.test(`@${name}`) ? code.replace(/\sas\s+&?\$\w+(?:\s*=>)?/, asArguments) : code;
  return `;${"x".repeat(name.length)}${opener.slice(name.length + 1)}${args})`;
}

function asArguments(binding: string): string {
  return binding.replace("as", ", ").replace("&", " ").replace("=>", ", ");
}

function codePiecesIn(source: string): Piece[] {
  const pieces: Piece[] = [], pattern = new RegExp(OPENING), unclosed = new Set<string>();
  for (let match; (match = pattern.exec(source));) {
    const { 0: opener, 1: name, index: start } = match, from = pattern.lastIndex, closer = CLOSERS[opener] ?? ")";
    if (unclosed.has(opener) || CSS_RULE.test(name ?? "")) continue;
    let to = name ? closingBracket(source, from - 1) ?? -1 : source.indexOf(closer, from);
    if (to === -1 && opener === "<?php") to = source.length;
    if (to === -1) {
      unclosed.add(opener);
      continue;
    }
    const code = source.slice(from, to), end = source.slice(to, pattern.lastIndex = to + closer.length);
    const run = NOT_RUN.test(opener) ? blanked(code) : code;
    pieces.push({ start, code: name ? directive(opener, name, code) : statement(opener, run, end) });
  }
  return pieces;
}

function componentsIn(source: string, pieces: readonly Piece[]): Tag[] {
  if (!source.includes("<x-")) return [];
  const markup = withoutHoles(source, pieces.map(({ start, code }) => ({ start, end: start + code.length })));
  return tagsIn(markup).filter(({ name, isClosing }) => !isClosing && /^x-(?!slot\b)/.test(name)).toArray();
}

function piecesIn(source: string): Piece[] {
  const pieces = codePiecesIn(source);
  const bound = componentsIn(source, pieces).flatMap(({ attributes }) => attributes)
    .filter(({ name, value, offset }) => BOUND.test(name) && source.startsWith(value, offset))
    .map(({ value, offset }) => ({ start: offset - 2, code: statement('="', value) }));
  return [...pieces, ...bound].sort((a, b) => a.start - b.start);
}

/** The opening tag takes the place of the first semicolon and of what follows that, which is never code. */
function complete(blankedText: string): string {
  return blankedText.includes(";") ? `${blankedText.replace(/;[^\n]/, "<?")};` : blankedText;
}

function readCall(node: Node, file: FactBuilder): void {
  const callee = field(node, "function")!;
  const name = /@\w+$/.exec(file.source.slice(Math.max(0, callee.startIndex - 2), callee.endIndex))?.[0];
  if (!name || !/^x+$/.test(callee.text)) return php.visitors.function_call_expression(node, file);
  const { args } = argumentsOf(field(node, "arguments"), file), line = lineOf(node);
  file.spelled.account(callee);
  if (LOOP.test(name)) declareLoop(args, node, file);
  if (name === "@inject") declareInjected(args, node, file);
  const named = INCLUDING.test(name) ? localsAt(node, file) : [];
  file.call(node, { callee: { is: "name", name, line }, args, named });
}

function declareLoop([of, ...variables]: Expr[], node: Node, file: FactBuilder): void {
  for (const variable of variables) {
    const value: Expr | undefined = variable === variables.at(-1) ? { is: "element", of } : undefined;
    // The subject may have the name of its own element.
    if (variable.is === "name") file.declare(variable.name, { value }, node.endIndex);
  }
}

function declareInjected([variable, type]: Expr[], node: Node, file: FactBuilder): void {
  if (variable?.is !== "text" || !type) return;
  const written = type.is === "text" ? reference(type.value, "class", lineOf(node), file) : type;
  file.declare(`$${variable.value}`, { type: written }, node.endIndex);
}

/** A template that is included sees the variables of the place. */
function localsAt(node: Node, { scope, scopes }: FactBuilder): Field[] {
  return [...scope.names?.keys().take(MOST_LOCALS_PASSED) ?? []].flatMap((name): Field[] => {
    const local = scopes.declared(name, node.startIndex);
    return local === undefined ? [] : [[name.slice(1), { is: "name", name, line: lineOf(node), local }]];
  });
}

function addComponents(file: FactBuilder, valueAt: (start: number, end: number) => Expr): void {
  const { source } = file, lineAt = lineFinder(source);
  for (const { name, start, attributes } of componentsIn(source, codePiecesIn(source))) {
    const line = lineAt(start), callee: Expr = { is: "name", name: COMPONENT, line };
    const named = attributes.filter((it) => BOUND.test(it.name)).map(({ name, value, offset }): Field => [
      name.slice(1).replace(/-(\w)/g, (_, letter) => letter.toUpperCase()),
      valueAt(offset, offset + value.length),
    ]);
    file.facts.calls.push({ start: line, end: line, callee, args: [text(name.slice("x-".length))], named, within });
  }
}

export const syntax = embeddedSyntax({
  engine: "Blade",
  host: php,
  piecesIn,
  complete,
  visitors: { function_call_expression: readCall },
  statement: { type: "expression_statement", translate: (node, file) => expression(node.firstNamedChild, file) },
  finish: addComponents,
});
