/** Patterns of making things: builders, options, factories and injection. */

import { type Expr, lastName } from "../../languages/expr.ts";
import { isCallableKind, isTypeKind } from "../../languages/facts.ts";
import type { CodeSymbol } from "../types.ts";
import { type Body, closuresOf, type Instance, instanceAt, localOf, type Shapes } from "./shapes.ts";

const FINISHER = /^(?:build|create|finish)(?![a-z])/i;
const OPTIONS_NAME = /(?:Options|Opts|Config|Settings|Params)$/;
const INJECTING = /^(?:Inject|Injectable|Autowired)$/;
const FEWEST_CHAINED = 3;

/** Types whose methods chain, with a method that ends the chain in something else. */
export function builders(shapes: Shapes): Instance[] {
  const chained = [...shapes.bodies.values()].filter(returnsReceiver).map(({ symbol }) => symbol);
  return [...Map.groupBy(chained, ({ owner }) => owner!)].flatMap(([type, steps]) => {
    const ends = (member: CodeSymbol) =>
      member.kind === "method" && FINISHER.test(member.name) && !steps.includes(member);
    return steps.length >= FEWEST_CHAINED && type.members.some(ends)
      ? instanceAt(type, steps.map(({ name }) => name))
      : [];
  });
}

function returnsReceiver({ symbol, results, code, parameters }: Body): boolean {
  const isSelf = (expr: Expr) => expr.is === "self" || lastName(expr) === "self";
  const isReceiver = (expr: Expr) => {
    const index = localOf(expr), local = index === undefined ? undefined : code.locals[index];
    if (!local) return expr.is === "self";
    if (local.name === "self" || local.values.some(isSelf)) return true;
    return local.values.length === 0 && !parameters.includes(index!) &&
      lastName(local.type ?? expr) === symbol.owner?.name;
  };
  return symbol.kind === "method" && symbol.owner !== undefined && results.length > 0 && results.every(isReceiver);
}

/** A type that several functions return as a closure over one value, and that another takes any number of. */
export function functionalOptions(shapes: Shapes): Instance[] {
  const bodies = [...shapes.bodies.values()];
  const taken = new Set(
    bodies.filter(({ symbol }) => symbol.signature.includes("...")).flatMap(({ symbol, inputs }) =>
      shapes.typesIn(symbol, inputs.at(-1)?.type)
    ),
  );
  const isOption = (body: Body) =>
    closuresOf(body).some(({ parameters, results }) => parameters.length === 1 && results.length <= 1) &&
    !body.calls.some(({ callee }) => lastName(callee) === "Next");
  const makers = Map.groupBy(bodies.filter(isOption), ({ symbol, returns }) => shapes.referent(symbol, returns));
  return [...makers].flatMap(([type, own]) =>
    type && taken.has(type) && /Opt/i.test(type.name) && own.length >= 2
      ? instanceAt(type, own.map(({ symbol }) => symbol))
      : []
  );
}

/** Types of settings without behaviour, and the functions that take one. */
export function optionObjects(shapes: Shapes): Instance[] {
  const isSettings = (type: CodeSymbol) =>
    isTypeKind(type.kind) && OPTIONS_NAME.test(type.name) && shapes.has(type) && !/ func\(/.test(type.signature) &&
    !type.members.some(({ kind }) => kind === "method");
  const takings = [...shapes.bodies.values()].flatMap(({ symbol, inputs }) =>
    inputs.flatMap(({ type }) => shapes.typesIn(symbol, type)).filter(isSettings).map((type) => ({ type, symbol }))
  );
  return [...Map.groupBy(takings, ({ type }) => type)]
    .map(([type, own]) => instanceAt(type, own.map(({ symbol }) => symbol.qualifiedName)));
}

/** Functions that return a new value of one of several types with a common base. */
export function factories(shapes: Shapes): Instance[] {
  const bases = Map.groupBy(shapes.codebase.relations.filter(({ kind }) => kind !== "embeds"), ({ from }) => from);
  return [...shapes.bodies.values()].flatMap(({ symbol, results, code }) => {
    const options = results.flatMap((it) => it.is === "either" ? it.options : it.is === "list" ? it.items : it);
    const made = options.flatMap((it) =>
      it.is === "call" ? shapes.referent(symbol, code.calls[it.index].callee) ?? [] : []
    );
    const types = [...new Set(made)].filter(({ kind }) => isTypeKind(kind));
    const kinships = Map.groupBy(types.flatMap((type) => bases.get(type) ?? []), ({ to }) => to);
    return kinships.values().some(({ length }) => length >= 2) ? instanceAt(symbol, types) : [];
  });
}

/** Functions that a framework calls to fill a parameter, and what asks for them. */
export function providers(shapes: Shapes): Instance[] {
  const injections = shapes.codebase.uses.filter(({ kind, from, to }) =>
    kind === "injection" && shapes.has(from) && shapes.has(to)
  );
  return [...Map.groupBy(injections, ({ to }) => to)].map(([to, own]) => instanceAt(to, own.map(({ from }) => from!)));
}

/** Types that are handed collaborators when they are made: by interface, or by a container. */
export function injectedTypes(shapes: Shapes): Instance[] {
  const isMarked = (symbol: CodeSymbol | undefined) =>
    symbol !== undefined && shapes.has(symbol) &&
    (shapes.definitionOf(symbol)?.decorators ?? []).some((mark) =>
      INJECTING.test(lastName(mark.is === "call" ? shapes.codeOf(symbol).calls[mark.index].callee : mark) ?? "")
    );
  const isService = ({ kind, members, ancestors }: CodeSymbol) =>
    kind === "interface" && (members.some(({ kind }) => isCallableKind(kind)) || ancestors.length > 0) &&
    members.every(({ kind }) => kind !== "field" && kind !== "property");
  return [...shapes.bodies.values()].flatMap(({ symbol, inputs }) => {
    if (symbol.kind !== "constructor" && !(symbol.kind === "function" && /^New(?![a-z])/.test(symbol.name))) return [];
    const given = inputs.filter(({ isImplied }) => !isImplied).flatMap(({ type }) =>
      shapes.referent(symbol, type) ?? []
    );
    const isManaged = isMarked(symbol) || isMarked(symbol.owner);
    const collaborators = given.filter((type) => isManaged || isService(type) || isMarked(type));
    return collaborators.length > 0
      ? { ...instanceAt(symbol, collaborators), name: (symbol.owner ?? symbol).qualifiedName }
      : [];
  });
}
