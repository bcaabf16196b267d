/** The pattern of keeping queries in one place. */

import { sumBy } from "../../base/collections.ts";
import { lastName } from "../../languages/expr.ts";
import type { CodeSymbol } from "../../link/graph.ts";
import { type Finder, instanceAt } from "./finder.ts";

const QUERY =
  /^(?:commit|createQuery|exec|execute|findMany|findOne|findUnique|persist|query|save|select|First|Where|Exec|Query(?:Row)?(?:Context)?)$/;

/** A type, or a file for the functions that belong to none. */
type Home = CodeSymbol | string;

const homeOf = ({ owner, path }: CodeSymbol): Home => owner ?? path;

type Site =
  /** The functions that one file gives to a home: how many, and those that call something named like a query. */
  | { home: Home; count: number; querying: CodeSymbol[] }
  /** A framework writes the methods of this type, given the model as a type argument of its base. */
  | { derived: CodeSymbol; typeArguments: CodeSymbol[] };

/** Types and files, other than models and request handlers, whose functions mostly query for a data model. */
export const repositories: Finder<Site> = {
  inFile(file) {
    const bodies = file.bodies.filter(({ symbol }) => symbol.kind !== "constructor");
    const written = [...Map.groupBy(bodies, ({ symbol }) => homeOf(symbol))].map(([home, all]) => ({
      home,
      count: all.length,
      querying: all.filter(({ calls }) => calls.some(({ callee }) => QUERY.test(lastName(callee) ?? "")))
        .map(({ symbol }) => symbol),
    }));
    const derived = file.symbols.flatMap((symbol) => {
      const bases = symbol.definition.bases?.filter(({ type }) => /Repository$/.test(lastName(type) ?? "")) ?? [];
      const typeArguments = bases.flatMap(({ type }) => file.typesIn(symbol, type));
      return typeArguments.length > 0 ? { derived: symbol, typeArguments } : [];
    });
    return [...written, ...derived];
  },
  gather(sites, { models: all, routes, callsTo, usesOf }) {
    const models = new Set(all.flatMap(({ symbol }) => symbol ?? []));
    const usingModels = new Set([...models].flatMap((it) => [...callsTo(it), ...usesOf(it)]).map(({ from }) => from));
    const handlers = routes.flatMap(({ handler }) => handler?.symbol ?? []);
    const handling = new Set(handlers.filter(({ kind }) => kind === "function" || kind === "method").map(homeOf));
    const written = [...Map.groupBy(sites.filter((it) => "home" in it), ({ home }) => home)].flatMap(([home, own]) => {
      const querying = own.flatMap((it) => it.querying).filter((symbol) => usingModels.has(symbol));
      if (querying.length < 2 || 2 * querying.length < sumBy(own, ({ count }) => count) || handling.has(home)) {
        return [];
      }
      if (typeof home !== "string") return models.has(home) ? [] : instanceAt(home, querying);
      const cite = { path: home, start: querying[0].start, end: querying.at(-1)!.end };
      return { name: home, parts: querying.map(({ name }) => name), cite };
    });
    const derived = sites.filter((it) => "derived" in it).filter((it) =>
      it.typeArguments.some((type) => models.has(type))
    );
    return [...written, ...derived.map(({ derived }) => instanceAt(derived, derived.members.map(({ name }) => name)))];
  },
};
