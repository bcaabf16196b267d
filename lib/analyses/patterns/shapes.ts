/** A file of the product as the finders of patterns see it: definitions with their bodies and what they refer to. */

import { isProductCode } from "../../files/types.ts";
import { childrenOf, type Expr, lastName } from "../../languages/expr.ts";
import type { Call, CodeFacts, FunctionFacts, Local } from "../../languages/facts.ts";
import type { CodeSymbol, Reference } from "../../link/graph.ts";
import type { FileLinks } from "../../link/link_file.ts";
import type { LinkedSymbol, Unit } from "../../link/units.ts";
import type { Lookup } from "../lookup.ts";

/** A function or method with its facts. */
export interface Body extends Pick<FunctionFacts, "parameters" | "returns" | "results"> {
  symbol: LinkedSymbol;
  code: CodeFacts;
  inputs: Local[];
  /** Those of the functions inside it too. */
  calls: Call[];
}

/** A function inside another is a part of that one's body. */
function outermost(symbol: CodeSymbol | undefined): CodeSymbol | undefined {
  return symbol?.isLocal ? outermost(symbol.owner) : symbol;
}

export class FileShapes {
  readonly path: string;
  readonly code: CodeFacts;
  /** Less those that only tests compile, and those inside functions. */
  readonly symbols: readonly LinkedSymbol[];
  readonly bodies: readonly Body[];
  readonly #from: Map<CodeSymbol | undefined, Reference[]>;

  constructor(unit: Unit, links: FileLinks, private readonly lookup: Lookup) {
    const code = this.code = unit.body;
    const callsIn = Map.groupBy(code.calls, ({ within }) => outermost(unit.symbolAt(within)));
    this.path = unit.path;
    this.symbols = unit.symbols.filter(({ isTest, isLocal }) => !isTest && !isLocal);
    this.bodies = this.symbols.flatMap((symbol): Body[] => {
      const { value } = symbol.definition;
      if (value?.is !== "function") return [];
      const { parameters, returns, results } = code.functions[value.index];
      const inputs = parameters.map((index) => code.locals[index]);
      return [{ parameters, returns, results, symbol, code, inputs, calls: callsIn.get(symbol) ?? [] }];
    });
    this.#from = Map.groupBy([...links.calls, ...links.uses], ({ from }) => outermost(from));
  }

  /** Whether a symbol of any file belongs to the product. */
  isProduct(symbol: LinkedSymbol | undefined): symbol is LinkedSymbol {
    return symbol !== undefined && !symbol.isTest && isProductCode(this.lookup.snapshot.files.get(symbol.path)!);
  }

  hasAncestors(type: LinkedSymbol): boolean {
    return type.definition.bases !== undefined && this.lookup.ancestry(type).some((it) => it !== type);
  }

  /** What a name in a definition was linked to. */
  referent(symbol: LinkedSymbol, expr: Expr | undefined): LinkedSymbol | undefined {
    const name = expr && !(expr.is === "name" && expr.local !== undefined) ? lastName(expr) : undefined;
    return name
      ? this.#from.get(symbol)?.find(({ to }) => to.name === name)?.to as LinkedSymbol | undefined
      : undefined;
  }

  /** The definitions that a type names, in unions and type arguments too. */
  typesIn(symbol: LinkedSymbol, type: Expr | undefined): LinkedSymbol[] {
    const named = type?.is === "generic" ? undefined : this.referent(symbol, type);
    return named ? [named] : (type ? childrenOf(type) : []).flatMap((part) => this.typesIn(symbol, part));
  }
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
