/** The product code as the detectors of patterns see it: definitions with their bodies and what they refer to. */

import type { Cite } from "../../base/cite.ts";
import { memoize } from "../../base/collections.ts";
import { childrenOf, type Expr, lastName } from "../../languages/expr.ts";
import type { Call, CodeFacts, Definition, FunctionFacts, Local } from "../../languages/facts.ts";
import { productSymbols } from "../product.ts";
import { citeSymbol, type Codebase, type CodeSymbol, type Reference } from "../types.ts";

/** One occurrence of a pattern. */
export interface Instance {
  name: string;
  /** The definition at its centre. */
  symbol?: CodeSymbol;
  /** What takes part in it: implementations, entries, steps. */
  parts: string[];
  cite: Cite;
}

/** A function or method with its facts. */
export interface Body extends FunctionFacts {
  symbol: CodeSymbol;
  code: CodeFacts;
  inputs: Local[];
  /** Those of the functions inside it too. */
  calls: Call[];
}

export class Shapes {
  readonly symbols: readonly CodeSymbol[];
  readonly bodies: ReadonlyMap<CodeSymbol, Body>;
  readonly #from: Map<CodeSymbol | undefined, Reference[]>;

  constructor(readonly codebase: Codebase) {
    this.symbols = [...productSymbols(codebase)];
    this.bodies = new Map(this.symbols.flatMap((symbol) => this.#bodyOf(symbol)).map((body) => [body.symbol, body]));
    this.#from = Map.groupBy([...codebase.calls, ...codebase.uses], ({ from }) => from);
  }

  has(symbol: CodeSymbol | undefined): symbol is CodeSymbol {
    return symbol !== undefined && productSymbols(this.codebase).has(symbol);
  }

  codeOf({ path }: { path: string }): CodeFacts {
    return this.codebase.facts.get(path)!.code!;
  }

  definitionOf(symbol: CodeSymbol): Definition | undefined {
    return this.codeOf(symbol).definitions[this.#indexOf(symbol)];
  }

  referencesFrom(symbol: CodeSymbol): Reference[] {
    return this.#from.get(symbol) ?? [];
  }

  /** What a name in a definition was linked to. */
  referent(symbol: CodeSymbol, expr: Expr | undefined): CodeSymbol | undefined {
    const name = expr && !(expr.is === "name" && expr.local !== undefined) ? lastName(expr) : undefined;
    return name ? this.referencesFrom(symbol).find(({ to }) => to.name === name)?.to : undefined;
  }

  /** The definitions that a type names, in unions and type arguments too. */
  typesIn(symbol: CodeSymbol, type: Expr | undefined): CodeSymbol[] {
    const named = type?.is === "generic" ? undefined : this.referent(symbol, type);
    return named ? [named] : (type ? childrenOf(type) : []).flatMap((part) => this.typesIn(symbol, part));
  }

  #indexOf({ path, name, start }: CodeSymbol): number {
    return this.#indexesIn(path).get(`${start} ${name}`) ?? -1;
  }

  readonly #indexesIn = memoize((path: string) =>
    new Map(this.codeOf({ path }).definitions.map(({ name, start }, index) => [`${start} ${name}`, index]))
  );

  readonly #callsIn = memoize((code: CodeFacts) => Map.groupBy(code.calls, ({ within }) => within));

  #bodyOf(symbol: CodeSymbol): Body[] {
    const value = this.definitionOf(symbol)?.value, code = this.codeOf(symbol);
    if (value?.is !== "function") return [];
    const facts = code.functions[value.index];
    const calls = this.#callsIn(code).get(this.#indexOf(symbol)) ?? [];
    return [{ ...facts, symbol, code, inputs: facts.parameters.map((index) => code.locals[index]), calls }];
  }
}

/** An instance that centres on a definition. */
export function instanceAt(symbol: CodeSymbol, parts: readonly (CodeSymbol | string)[] = []): Instance {
  const names = [...new Set(parts)].map((part) => typeof part === "string" ? part : part.name);
  return { name: symbol.qualifiedName, symbol, parts: names, cite: citeSymbol(symbol) };
}

/** The index of the local that `expr` names. */
export function localOf(expr: Expr): number | undefined {
  return expr.is === "name" ? expr.local : undefined;
}

/** The functions that a function returns: written in place, held in a local, or handed to a wrapper such as a cast. */
export function closuresOf({ results, code }: Body): FunctionFacts[] {
  const held = (expr: Expr): Expr[] => {
    const local = localOf(expr);
    return local === undefined ? [expr.is === "instance" ? expr.value ?? expr : expr] : code.locals[local].values;
  };
  const isWrapper = ({ callee }: Call) => /^(?:update_wrapper|cast|\w+Func)$/.test(lastName(callee) ?? "");
  const unwrapped = (expr: Expr): Expr[] =>
    expr.is === "call" && isWrapper(code.calls[expr.index]) ? code.calls[expr.index].args : [expr];
  return results.flatMap(unwrapped).flatMap(held).flatMap((it) => it.is === "function" ? code.functions[it.index] : []);
}
