/** Decorators, annotations and attributes, for the frameworks whose controllers are classes. */

import { lastName } from "../../languages/expr.ts";
import { citeSymbol } from "../../link/graph.ts";
import type { LinkedSymbol, Unit } from "../../link/units.ts";
import { siteOf } from "../../link/values.ts";
import type { Declaration } from "./router.ts";
import type { Invocation, Term } from "./term.ts";
import type { Tracer } from "./tracer.ts";

export interface Annotation {
  name: string;
  term: Term;
  /** Missing when it is written without arguments. */
  call?: Invocation;
}

/** The annotations of a definition that come from outside the codebase, under the names that they have there. */
export function annotationsOn(symbol: LinkedSymbol, tracer: Tracer): Annotation[] {
  return (symbol.definition.decorators ?? []).flatMap((decorator) => {
    const term = tracer.term(decorator, siteOf(symbol));
    const call = decorator.is === "call" ? term.call : undefined;
    const { value, expr } = call?.callee ?? term;
    if (value.is === "symbols") return [];
    const name = value.is === "external" ? /\w*$/.exec(value.name)![0] : lastName(expr);
    return name ? { name, term, call } : [];
  });
}

/** The classes of these files. */
export function classesIn(units: readonly Unit[]): LinkedSymbol[] {
  return units.flatMap(({ symbols }) => symbols).filter(({ kind }) => kind === "class" || kind === "interface");
}

/** Whether a type can have instances of its own. */
export function isConcrete({ kind, signature }: LinkedSymbol): boolean {
  return kind === "class" && !/\babstract\b/.test(signature);
}

/** A definition as the place that declares a route. */
export function declaredBy(symbol: LinkedSymbol): Declaration {
  return { cite: citeSymbol(symbol) };
}
