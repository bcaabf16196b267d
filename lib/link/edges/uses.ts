/** Finds the references that are not calls: types, decorators, callbacks, components, injected dependencies. */

import { childrenOf, type Expr, type ExprOf } from "../../languages/expr.ts";
import { type Call, isCallableKind, isTypeKind } from "../../languages/facts.ts";
import { definitionBehind } from "../declarations.ts";
import type { Evaluator } from "../evaluator.ts";
import type { Use, UseKind } from "../graph.ts";
import type { LinkedSymbol, Unit } from "../units.ts";
import { optionsOf } from "../values.ts";
import { byLine, calleeName } from "./calls.ts";

const KINDS: readonly UseKind[] = ["callback", "decorator", "fixture", "injection", "jsx", "type", "value"];

/** The uses in one file, by line. */
export function linkUses(unit: Unit, evaluator: Evaluator): Use[] {
  return new FileUses(unit, evaluator).collect();
}

class FileUses {
  /** By one number for the target, the definition around the use, and its kind. */
  readonly #first = new Map<number, Use>();
  readonly #targetNumbers = new Map<LinkedSymbol, number>();

  constructor(private readonly unit: Unit, private readonly evaluator: Evaluator) {}

  collect(): Use[] {
    const { definitions, locals, functions, calls, mentions } = this.unit.facts;
    definitions.forEach(({ type, value, decorators, bases = [] }, index) => {
      this.#walkAll([type, value, ...bases.map((base) => base.type)], index);
      for (const decorator of decorators ?? []) {
        const written = decorator.is === "call" ? calls[decorator.index].callee : decorator;
        this.#walk(written, index, "decorator");
      }
    });
    for (const { type, values, fallback, decorators = [], within, isImplied } of locals) {
      if (isImplied) continue;
      this.#walkAll([type, fallback, ...values, ...decorators], within);
    }
    functions.forEach(({ returns, results, within }, index) => {
      this.#walkAll([returns, ...results], within);
      if (this.unit.semantics.injection) this.#addFixtures(index);
    });
    for (const call of calls) this.#walkCall(call);
    for (const { value, within } of mentions) this.#walk(value, within);
    return [...this.#first.values()].sort(byLine);
  }

  #walkCall({ callee, args, named = [], form, within }: Call): void {
    const { operators, injection } = this.unit.semantics;
    const name = calleeName(callee);
    const isUse = form === "jsx" || form === "literal" || (form === undefined && operators?.callingTypeConverts);
    if (name && isUse) this.#refer(name, within, form === "jsx" ? "jsx" : "type");
    this.#walkAll(name ? childrenOf(name) : [callee], within);
    if (callee.is === "generic") this.#walkAll(callee.args, within);

    const kind = injection?.isInjector(callee) ? "injection" : undefined;
    for (const arg of args) this.#walk(arg, within, kind);
    for (const [, arg] of named) this.#walk(arg, within, kind);
  }

  #walkAll(exprs: readonly (Expr | undefined)[], within: number | undefined): void {
    for (const expr of exprs) if (expr) this.#walk(expr, within);
  }

  /** `kind` is that of the outermost name. Without it, the kind follows from what the name refers to. */
  #walk(expr: Expr, within: number | undefined, kind?: UseKind): void {
    if (expr.is === "name" || expr.is === "member") this.#refer(expr, within, kind);
    for (const child of childrenOf(expr)) this.#walk(child, within);
  }

  #refer(name: ExprOf<"name" | "member">, within: number | undefined, kind: UseKind | undefined): void {
    if (name.is === "name" && name.local !== undefined) return;
    const denoted = this.evaluator.denote(name, { unit: this.unit, within });
    if (denoted.is !== "symbols" && denoted.is !== "union") return;
    const options = optionsOf(denoted);
    for (const option of options) {
      if (option.is !== "symbols") continue;
      const to = option.group.find(({ definition }) => !definition.isDeclaration) ?? option.group[0];
      // A module that many files reopen stands in none of them.
      const isReopened = to.kind === "namespace" && option.group.length > 1 &&
        this.evaluator.scopesOf(to.unit).hasOpenNamespaces;
      if (to.definition.isExtension || isReopened) continue;
      // Fields are read in far more places than the facts record, so a list of some would mislead.
      if (to.kind === "field" || (kind === "type" && !isTypeKind(to.kind))) continue;
      const defined = definitionBehind(to, this.unit);
      this.#add(kind ?? kindOf(to), defined, name.line, within, options.length === 1);
    }
  }

  #addFixtures(index: number): void {
    const { parameters, start, within } = this.unit.facts.functions[index];
    for (const position of parameters.keys()) {
      const fixture = this.evaluator.invocations.supplierOf(this.unit, index, position);
      if (fixture) this.#add("fixture", fixture, start, within, true);
    }
  }

  #add(kind: UseKind, to: LinkedSymbol, line: number, within: number | undefined, isCertain: boolean): void {
    const from = this.unit.symbolAt(within);
    if (!this.#targetNumbers.has(to)) this.#targetNumbers.set(to, this.#targetNumbers.size);
    const places = this.unit.facts.definitions.length + 1;
    const key = (this.#targetNumbers.get(to)! * places + (from ? from.index + 1 : 0)) * KINDS.length +
      KINDS.indexOf(kind);
    if (from === to || (this.#first.get(key)?.line ?? Infinity) <= line) return;
    this.#first.set(key, { kind, path: this.unit.path, line, from, to, confidence: isCertain ? "high" : "medium" });
  }
}

function kindOf({ kind }: LinkedSymbol): UseKind {
  return isTypeKind(kind) ? "type" : isCallableKind(kind) ? "callback" : "value";
}
