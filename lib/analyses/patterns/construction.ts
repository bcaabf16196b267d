/** Patterns of making things: builders, options, factories and injection. */

import { type Expr, lastName } from "../../languages/expr.ts";
import { isCallableKind, isTypeKind } from "../../languages/facts.ts";
import { type CodeSymbol, referencesWhere } from "../../link/graph.ts";
import type { LinkedSymbol } from "../../link/units.ts";
import { productFiles, productSymbols } from "../product.ts";
import { type Centre, type Finder, instanceAt, merged } from "./finder.ts";
import { type Body, closuresOf, localOf } from "./shapes.ts";

const FINISHER = /^(?:build|create|finish)(?![a-z])/i;
const OPTIONS_NAME = /(?:Options|Opts|Config|Settings|Params)$/;
const INJECTING = /^(?:Inject|Injectable|Autowired)$/;
const FEWEST_CHAINED = 3;

/** Types whose methods chain, with a method that ends the chain in something else. */
export const builders: Finder<CodeSymbol> = {
  inFile: ({ bodies }) => bodies.filter(returnsReceiver).map(({ symbol }) => symbol),
  gather: (chained) =>
    [...Map.groupBy(chained, ({ owner }) => owner!)].flatMap(([type, steps]) => {
      const ends = (member: CodeSymbol) =>
        member.kind === "method" && FINISHER.test(member.name) && !steps.includes(member);
      return steps.length >= FEWEST_CHAINED && type.members.some(ends)
        ? instanceAt(type, steps.map(({ name }) => name))
        : [];
    }),
};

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
export const functionalOptions: Finder<{ type: CodeSymbol; maker?: CodeSymbol }> = {
  inFile(file) {
    const taken = file.bodies.filter(({ symbol }) => symbol.signature.includes("..."))
      .flatMap(({ symbol, inputs }) => file.typesIn(symbol, inputs.at(-1)?.type)).map((type) => ({ type }));
    const made = file.bodies.filter(makesOption).flatMap(({ symbol, returns }) => {
      const type = file.referent(symbol, returns);
      return type ? { type, maker: symbol } : [];
    });
    return [...taken, ...made].filter(({ type }) => /Opt/i.test(type.name));
  },
  gather(sites) {
    const taken = new Set(sites.filter(({ maker }) => !maker).map(({ type }) => type));
    const made = sites.flatMap(({ type, maker }) => maker && taken.has(type) ? { symbol: type, parts: [maker] } : []);
    return merged(made).filter(({ parts }) => parts.length >= 2);
  },
};

function makesOption(body: Body): boolean {
  return closuresOf(body).some(({ parameters, results }) => parameters.length === 1 && results.length <= 1) &&
    !body.calls.some(({ callee }) => lastName(callee) === "Next");
}

/** Types of settings without behaviour, and the functions that take one. */
export const optionObjects: Finder<Centre> = {
  inFile(file) {
    const isSettings = (type: LinkedSymbol) =>
      isTypeKind(type.kind) && OPTIONS_NAME.test(type.name) && file.isProduct(type) && !/ func\(/.test(type.signature);
    return file.bodies.flatMap(({ symbol, inputs }) =>
      inputs.flatMap(({ type }) => file.typesIn(symbol, type)).filter(isSettings)
        .map((type) => ({ symbol: type, parts: [symbol.qualifiedName] }))
    );
  },
  gather: (sites) => merged(sites.filter(({ symbol }) => !symbol.members.some(({ kind }) => kind === "method"))),
};

/** Functions that return a new value of one of several types with a common base. */
export const factories: Finder<{ symbol: CodeSymbol; types: CodeSymbol[] }> = {
  inFile: (file) =>
    file.bodies.flatMap(({ symbol, results, code }) => {
      const options = results.flatMap((it) => it.is === "either" ? it.options : it.is === "list" ? it.items : it);
      const made = options.flatMap((it) =>
        it.is === "call" ? file.referent(symbol, code.calls[it.index].callee) ?? [] : []
      );
      const types = [...new Set(made)].filter(({ kind }) => isTypeKind(kind));
      return types.length >= 2 ? { symbol, types } : [];
    }),
  gather: (sites, { relationsFrom }) =>
    sites.flatMap(({ symbol, types }) => {
      const bases = types.flatMap(relationsFrom).filter(({ kind }) => kind !== "embeds");
      const isKin = Map.groupBy(bases, ({ to }) => to).values().some(({ length }) => length >= 2);
      return isKin ? instanceAt(symbol, types) : [];
    }),
};

/** Functions that a framework calls to fill a parameter, and what asks for them. */
export const providers: Finder = {
  gather(_, codebase) {
    const own = productSymbols(codebase);
    const injections = referencesWhere(
      codebase,
      (to, from, kind) => kind === "injection" && own.has(from!) && own.has(to),
      productFiles(codebase).map(({ path }) => path),
    );
    return merged(injections.map(({ from, to }) => ({ symbol: to, parts: [from!] })));
  },
};

/** Types that are handed collaborators when they are made: by interface, or by a container. */
export const injectedTypes: Finder<Centre> = {
  inFile(file) {
    const isMarked = (symbol: LinkedSymbol | undefined) =>
      file.isProduct(symbol) &&
      (symbol.definition.decorators ?? []).some((mark) =>
        INJECTING.test(lastName(mark.is === "call" ? symbol.unit.facts.calls[mark.index].callee : mark) ?? "")
      );
    const isService = (type: LinkedSymbol) =>
      type.kind === "interface" && (type.members.some(({ kind }) => isCallableKind(kind)) || file.hasAncestors(type)) &&
      type.members.every(({ kind }) => kind !== "field" && kind !== "property");
    return file.bodies.flatMap(({ symbol, inputs }) => {
      if (symbol.kind !== "constructor" && !(symbol.kind === "function" && /^New(?![a-z])/.test(symbol.name))) {
        return [];
      }
      const given = inputs.filter(({ isImplied }) => !isImplied).flatMap(({ type }) =>
        file.referent(symbol, type) ?? []
      );
      const isManaged = isMarked(symbol) || isMarked(symbol.owner);
      const parts = given.filter((type) => isManaged || isService(type) || isMarked(type));
      return parts.length > 0 ? { symbol, parts } : [];
    });
  },
  gather: (sites) =>
    sites.map(({ symbol, parts }) => ({ ...instanceAt(symbol, parts), name: (symbol.owner ?? symbol).qualifiedName })),
};
