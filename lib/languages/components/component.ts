/**
 * A single-file component: its scripts are TypeScript or JavaScript, its default export is the component, and the
 * expressions of its template are read as that component's code.
 */

import { nameOf, withoutExtension } from "../../base/paths.ts";
import { linesOf } from "../../base/text.ts";
import { type Expr, type Field, instance, typeOfValue, UNKNOWN } from "../expr.ts";
import { DEFAULT_EXPORT } from "../facts.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { summaryOf } from "../parsing/comments.ts";
import { parts } from "../parsing/nodes.ts";
import type { Syntax } from "../parsing/syntax.ts";
import type { Point, Range } from "../parsing/tree/node.ts";
import { expression } from "../typescript/expressions.ts";
import { addLink } from "../typescript/links.ts";
import { type ImplicitReceiver, setImplicitReceiver } from "../typescript/locals.ts";
import { LISTENER_SIGN } from "../typescript/names.ts";
import { syntax as typescript } from "../typescript/syntax.ts";
import { type Declaration, type Outline, outlineOf, type Script, type Snippet, type Template } from "./markup.ts";

/** What sets one framework's files apart. */
export interface Framework {
  templateOf(outline: Outline): Template;
  /** Without it, the template sees the names of the scripts. */
  scopeOf?(outline: Outline, file: FactBuilder): TemplateScope;
  /** Whether `export` in this script declares a property of the component, which no other file can import. */
  declaresProperties?(script: Script): boolean;
}

export interface TemplateScope {
  receiverOf?: ImplicitReceiver;
  /** What a parent may set, where a type declares it. */
  properties?: Expr;
  /** Nothing for an element of HTML. */
  componentOf(tag: string, line: number): Expr | undefined;
}

type Locate = (offset: number) => Point;

const MOST_SNIPPETS = 5000;
const NAME = /[\p{L}_$][\p{L}\d_$]*/gu;
/** `row`, `(row, index)` or `{ id, title }`. */
const FIRST_VARIABLE = /^[\s(]*(?:([\p{L}\d_$]+)|\{([^{}]*)\})/u;
const CONSTANT = /^(?:true|false|[\d\s.-]*)$/;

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
      const scope = framework.scopeOf?.(outline, file) ?? { componentOf: pathAt };
      if (scope.properties && file.enclosing) file.enclosing.type ??= typeOfValue(scope.properties);
      if (scope.receiverOf) setImplicitReceiver(scope.receiverOf, file);
      readTemplate(framework.templateOf(outline), scope, locate, file);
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

/** The index of the component's definition. Unless a script exports one by name, it spans the file. */
function defineComponent(file: FactBuilder): number | undefined {
  const { definitions, exports } = file.facts;
  const wholeFile = { start: 1, end: Math.max(1, linesOf(file.source).length) };
  const exported = exports.find(({ name }) => name === DEFAULT_EXPORT)?.value;
  if (exported) {
    const index = definitions.findIndex(({ name, within }) =>
      within === undefined && exported.is === "name" && name === exported.name
    );
    if (index === -1) return undefined;
    if (definitions[index].name === DEFAULT_EXPORT) Object.assign(definitions[index], wholeFile);
    return index;
  }
  const comment = /<!--\s*@component\b([^]{0,2000}?)-->/.exec(file.source)?.[1];
  file.export(DEFAULT_EXPORT, { is: "name", name: DEFAULT_EXPORT, line: 1 }, 1);
  return definitions.push({
    name: DEFAULT_EXPORT,
    kind: "class",
    visibility: "public",
    signature: `<${withoutExtension(nameOf(file.path))}>`,
    doc: comment && summaryOf(comment),
    ...wholeFile,
  }) - 1;
}

function readTemplate(template: Template, scope: TemplateScope, locate: Locate, file: FactBuilder): void {
  const { calls } = file.facts;
  let count = 0;
  const read = (snippet: Snippet) => ++count > MOST_SNIPPETS ? UNKNOWN : readExpression(snippet, locate, file);
  for (const declaration of template.declarations) {
    declareNames(declaration, declaration.over && read(declaration.over), locate, file);
  }
  for (const { text, start, properties, listeners, link } of template.tags) {
    // A handler is a function, or code that calls some.
    const named = listeners.flatMap(({ event, handler }): Field[] => {
      const before = calls.length, value = read(handler);
      const called = calls.slice(before).map((_, index): Expr => ({ is: "call", index: before + index }));
      return (called.length > 0 ? called : [value]).map((it) => [LISTENER_SIGN + event, it]);
    });
    const line = locate(start).row + 1, isLocal = file.scopes.declared(text.split(".")[0], start) !== undefined;
    const callee = isLocal ? undefined : scope.componentOf(text, line);
    const call = { start: line, end: line, args: [], within: file.scope.definition };
    if (link) addLink(link, line, file);
    if (!callee) continue;
    calls.push({ ...call, callee, named: named.length > 0 ? named : undefined, form: "jsx" });
    for (const { text: name, start } of properties) {
      file.write({ is: "member", of: instance(callee), name, line: locate(start).row + 1, isImplied: true });
    }
  }
  template.expressions.forEach(read);
}

/** A name without a known extent hides the script's everywhere: some uses are lost, and none is false. */
function declareNames(
  { clause, extent, over }: Declaration,
  list: Expr | undefined,
  locate: Locate,
  file: FactBuilder,
): void {
  const each: Expr = list ? { is: "element", of: list } : UNKNOWN;
  const [, whole, picked] = FIRST_VARIABLE.exec(clause) ?? [];
  const line = locate(over?.start ?? 0).row + 1;
  for (const name of new Set(clause.match(NAME))) {
    const isPicked = list && picked?.split(",").some((it) => it.trim() === name);
    const value: Expr = name === whole ? each : isPicked ? { is: "member", of: each, name, line } : UNKNOWN;
    const values = value.is === "unknown" ? [] : [value];
    const local = file.facts.locals.push({ name, values, within: file.scope.definition }) - 1;
    file.scopes.bind(name, { local, visibleFrom: extent?.start ?? 0, visibleUntil: extent?.end });
  }
}

/** The parenthesis takes the place of the quote or brace before the expression. A handler may also be statements. */
function readExpression({ text, start }: Snippet, locate: Locate, file: FactBuilder): Expr {
  if (CONSTANT.test(text)) return UNKNOWN;
  const at = (startIndex: number) => ({ startIndex, startPosition: locate(startIndex) });
  const node = parts(parts(file.fragments.parse(at(start - 1), `(${text})`))[0])[0];
  const code = node ?? (text.includes(";") ? file.fragments.parse(at(start), text) : undefined);
  const value = expression(node, file);
  file.mention(value);
  if (code) file.fragments.visit(code);
  return value;
}

/** The name or the members that `Menu.Item` spells. */
export function pathAt(path: string, line: number): Expr {
  const [name, ...members] = path.split(".", 8);
  return members.reduce<Expr>((of, name) => ({ is: "member", of, name, line }), { is: "name", name, line });
}
