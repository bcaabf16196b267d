/** Reads an Angular template, in a file of its own or inside its component: bindings, blocks, variables and tags. */

import { sortedBy } from "../../base/order.ts";
import { lineFinder } from "../../base/text.ts";
import { type Element, elementsOf } from "../components/elements.ts";
import { interpolationsIn, type Snippet, snippetsOf } from "../components/markup.ts";
import { type Expr, text, UNKNOWN } from "../expr.ts";
import type { CodeFacts, NamedUse } from "../facts.ts";
import { readExpression, type Surroundings } from "./expressions.ts";
import { attributeSelector, bindingName } from "./names.ts";

interface Extent {
  start: number;
  end: number;
}

/** An expression, or with a `scope` the clauses of a block or structural directive, which may declare variables. */
interface Code extends Snippet {
  scope?: Extent;
  /** It is read as if it stood here. */
  order?: number;
}

const COMMENT = /<!--[^]{0,20000}?-->/g;
const BLOCK = /@(?:if|else if|for|switch|case)\s*\(((?:[^{}@]|\{[^{}]{0,500}\}){1,1000}?)\)\s*\{/dg;
const LET = /@(let\s+[\w$]+\s*=[^;]{1,1000});/dg;
const BOUND = /^(?:\[\(?|\()([\w.-]+)/;
const CLAUSE = /((?:[^;'"]|'[^']*'|"[^"]*")+)/dg;
/** What stands before the expression of a clause: `let row of`, `row of`, `let size =`, or a key such as `trackBy:`. */
const CLAUSE_START = /^\s*(?:(?:let\s+)?([\w$]+)\s+of\s|let\s+([\w$]+)\s*(?:=|$)|\w+\s*:|(?:track|else|then)\s)?/;
const ALIAS = /(?:^|\s)as\s+([\w$]+)\s*$/;
/** What `ngFor` tells of each turn. */
const LOOP_STATE = /^\s*(?:index|count|first|last|even|odd)\s*$/;

export class AngularTemplate implements Surroundings {
  readonly lineAt: (offset: number) => number;
  readonly #variables = new Map<string, (Extent & { local: number })[]>();

  /** `source` is the whole file, and `within` the definition that the template belongs to. */
  constructor(source: string, readonly code: CodeFacts, readonly within: number, readonly component: Expr) {
    this.lineAt = lineFinder(source);
  }

  read({ text: written, start }: Snippet): void {
    const markup = { text: written.replace(COMMENT, (comment) => " ".repeat(comment.length)), start };
    const whole = { start, end: start + written.length }, blockEnds = closingBraces(markup);
    const pieces: Code[] = [
      ...elementsOf(markup).flatMap((element) => this.#readElement(element, whole)),
      ...interpolationsIn(markup),
      ...snippetsOf(LET, markup).map((it) => ({ ...it, scope: { ...whole, start: it.start + it.text.length } })),
      ...snippetsOf(BLOCK, markup).map((it) => {
        const brace = start + markup.text.indexOf("{", it.start + it.text.length - start);
        return { ...it, scope: { start: it.start, end: blockEnds.get(brace) ?? whole.end } };
      }),
    ];
    for (const piece of sortedBy(pieces, (it) => it.order ?? it.start)) {
      if (piece.scope) this.#readClauses(piece, piece.scope);
      else readExpression(piece, this);
    }
  }

  localAt(name: string, offset: number): number | undefined {
    return this.#variables.get(name)?.findLast(({ start, end }) => start <= offset && offset < end)?.local;
  }

  useByName(name: string, offset: number, kind: NamedUse["kind"] = "value"): void {
    const { code, within } = this;
    (code.namedUses ??= []).push({ kind, space: "tag", name: text(name), line: this.lineAt(offset), within });
  }

  #readElement(element: Element, whole: Extent): Code[] {
    const isCustom = element.name.includes("-") && !element.name.startsWith("ng-");
    if (isCustom) this.useByName(element.name, element.start, "render");
    return element.attributes.flatMap(({ name: written, start, value }): Code[] => {
      const bound = BOUND.exec(written)?.[1], name = bound ?? written.replace(/^\*/, "");
      if (written[0] === "#") this.#declare(written.slice(1), UNKNOWN, whole);
      else if (written.startsWith("let-")) this.#declare(written.slice("let-".length), UNKNOWN, element);
      else {
        if (/^(?!ng[A-Z])[a-z]+[A-Z]\w*$/.test(name)) this.useByName(attributeSelector(name), start);
        if (isCustom) this.useByName(bindingName(element.name, name), start, written[0] === "(" ? "read" : "write");
      }
      if (value && written[0] === "*") return [{ ...value, scope: element, order: element.start }];
      return value && bound ? [value] : [];
    });
  }

  #readClauses(code: Snippet, scope: Extent): void {
    let subject = UNKNOWN;
    for (const { text: clause, start } of snippetsOf(CLAUSE, code)) {
      const [head, looped, named] = CLAUSE_START.exec(clause)!, alias = ALIAS.exec(clause);
      const expression = { text: clause.slice(head.length, alias?.index), start: start + head.length };
      const isState = (alias || named) && LOOP_STATE.test(expression.text);
      // `@if (boat(); as it)` names the value of the clause before.
      if (expression.text.trim() !== "" || named) subject = isState ? UNKNOWN : readExpression(expression, this);
      if (looped) this.#declare(looped, { is: "element", of: subject }, scope);
      for (const name of [named, alias?.[1]]) if (name) this.#declare(name, subject, scope);
    }
  }

  #declare(name: string, value: Expr, { start, end }: Extent): void {
    const values = value.is === "unknown" ? [] : [value];
    const local = this.code.locals.push({ name, values, within: this.within }) - 1;
    if (!this.#variables.get(name)?.push({ start, end, local })) this.#variables.set(name, [{ start, end, local }]);
  }
}

/** The offset of the closing brace, by that of each opening one. */
function closingBraces({ text, start }: Snippet): Map<number, number> {
  const closing = new Map<number, number>(), open: number[] = [];
  for (const { 0: brace, index } of text.matchAll(/[{}]/g)) {
    if (brace === "{") open.push(start + index);
    else if (open.length > 0) closing.set(open.pop()!, start + index);
  }
  return closing;
}
