/**
 * A single-file component: its scripts are TypeScript or JavaScript, its default export is the component, and the
 * expressions of its template are read as that component's code.
 */

import { nameOf, withoutExtension } from "../../base/paths.ts";
import { linesOf } from "../../base/text.ts";
import type { Expr } from "../expr.ts";
import { DEFAULT_EXPORT } from "../facts.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { summaryOf } from "../parsing/comments.ts";
import { parts } from "../parsing/nodes.ts";
import type { Syntax } from "../parsing/syntax.ts";
import type { Point, Range } from "../parsing/tree/node.ts";
import { expression } from "../typescript/expressions.ts";
import { syntax as typescript } from "../typescript/syntax.ts";
import { type Outline, outlineOf, type Script, type Snippet, type Template } from "./markup.ts";

/** What sets one framework's files apart. */
export interface Framework {
  templateOf(outline: Outline): Template;
  /** Whether `export` in this script declares a property of the component, which no other file can import. */
  declaresProperties?(script: Script): boolean;
}

type Locate = (offset: number) => Point;

const MOST_SNIPPETS = 5000;

export function componentSyntax(framework: Framework): Syntax {
  return {
    ...typescript,
    grammarFor(_, source) {
      const isTypeScript = outlineOf(source).scripts.some(({ attributes }) =>
        /\blang\s*=\s*["']?ts\b/.test(attributes)
      );
      return typescript.grammarFor(isTypeScript ? "script.ts" : "script.tsx", source);
    },
    rangesOf(source) {
      const locate = locator(source);
      return outlineOf(source).scripts.map((script) => rangeOf(script, locate));
    },
    finish(file) {
      typescript.finish?.(file);
      const [outline, locate] = [outlineOf(file.source), locator(file.source)];
      for (const script of outline.scripts) {
        if (framework.declaresProperties?.(script)) dropExports(rangeOf(script, locate), file);
      }
      file.scopes.open(Infinity, { isLocal: true, hidesSelf: true, definition: defineComponent(file) });
      readTemplate(framework.templateOf(outline), locate, file);
    },
  };
}

/** Finds the row and column of an offset. */
function locator(source: string): Locate {
  const starts = [0, ...source.matchAll(/\n/g).map(({ index }) => index + 1)];
  return (offset) => {
    let [row, above] = [0, starts.length];
    while (above - row > 1) {
      const middle = (row + above) >> 1;
      if (starts[middle] <= offset) row = middle;
      else above = middle;
    }
    return { row, column: offset - starts[row] };
  };
}

function rangeOf({ start, text }: Snippet, locate: Locate): Range {
  const end = start + text.length;
  return { startIndex: start, endIndex: end, startPosition: locate(start), endPosition: locate(end) };
}

function dropExports({ startPosition, endPosition }: Range, { facts }: FactBuilder): void {
  facts.exports = facts.exports.filter(({ line }) => line <= startPosition.row || line > endPosition.row + 1);
}

/** The index of the component's definition. Unless a script exports one, that is the whole file. */
function defineComponent(file: FactBuilder): number | undefined {
  const { definitions, exports } = file.facts;
  const exported = exports.find(({ name }) => name === DEFAULT_EXPORT)?.value;
  if (exported) {
    const index = definitions.findIndex(({ name, within }) =>
      within === undefined && exported.is === "name" && name === exported.name
    );
    return index === -1 ? undefined : index;
  }
  const comment = /<!--\s*@component\b([^]{0,2000}?)-->/.exec(file.source)?.[1];
  file.export(DEFAULT_EXPORT, { is: "name", name: DEFAULT_EXPORT, line: 1 }, 1);
  return definitions.push({
    name: DEFAULT_EXPORT,
    kind: "class",
    visibility: "public",
    signature: `<${withoutExtension(nameOf(file.path))}>`,
    doc: comment && summaryOf(comment),
    start: 1,
    end: Math.max(1, linesOf(file.source).length),
  }) - 1;
}

function readTemplate({ tags, expressions, declarations }: Template, locate: Locate, file: FactBuilder): void {
  // A name that the template declares anywhere hides the script's everywhere: some uses are lost, and none is false.
  const declared = new Set(declarations.flatMap((clause) => clause.match(/[\p{L}_$][\p{L}\d_$]*/gu) ?? []));
  for (const name of declared) file.declare(name, {});

  for (const { text, start } of tags) {
    const line = locate(start).row + 1;
    const [first, ...members] = text.split(".", 8);
    if (declared.has(first)) continue;
    const callee = members.reduce<Expr>((of, name) => ({ is: "member", of, name, line }), {
      is: "name",
      name: first,
      line,
    });
    file.facts.calls.push({ start: line, end: line, callee, args: [], form: "jsx", within: file.scope.definition });
  }
  for (const snippet of expressions.filter(({ text }) => text.trim() !== "").slice(0, MOST_SNIPPETS)) {
    readExpression(snippet, locate, file);
  }
}

/** The parenthesis takes the place of the quote or brace before the expression. A handler may also be statements. */
function readExpression({ text, start }: Snippet, locate: Locate, file: FactBuilder): void {
  const at = (startIndex: number) => ({ startIndex, startPosition: locate(startIndex) });
  const value = parts(parts(file.fragments.parse(at(start - 1), `(${text})`))[0])[0];
  const code = value ?? (text.includes(";") ? file.fragments.parse(at(start), text) : undefined);
  if (value) file.mention(expression(value, file));
  if (code) file.fragments.visit(code);
}
