/** What runs a definition or a file that nothing in the codebase calls: a router, a test runner, the language. */

import type { Codebase } from "../../analyses/codebase.ts";
import { type Cite, formatRange } from "../../base/cite.ts";
import { distinctBy } from "../../base/collections.ts";
import type { CodeSymbol } from "../../link/graph.ts";
import type { CallersAnswer } from "./answers.ts";
import { activeDecorators, activeOutsideBases, isInObjectLiteral, isProtocolMethod } from "./outside_code.ts";
import type { Target } from "./targets.ts";

type Runner = NonNullable<CallersAnswer["run_by"]>[number];

const MOST_OF_A_KIND = 3;
const OPERATOR = /^(?:operator\b|[^\p{L}_$#@]+@?$)/u;

export function runnersOf(codebase: Codebase, { symbols, files }: Target): Runner[] {
  const runners = files.length > 0
    ? runnersOfFile(codebase, files[0].path)
    : symbols.flatMap(({ id }) => codebase.symbolWithId(id) ?? []).flatMap((it) => runnersOfSymbol(codebase, it));
  const byKind = Map.groupBy(distinctBy(runners, ({ kind, name }) => `${kind} ${name}`), ({ kind }) => kind);
  return [...byKind.values()].flatMap((ofKind) => ofKind.slice(0, MOST_OF_A_KIND));
}

function runnersOfSymbol(codebase: Codebase, symbol: CodeSymbol): Runner[] {
  const known = knownRunners(
    codebase,
    symbol.path,
    (other) => other !== undefined && [other, other.owner].includes(symbol),
  );
  if (known.length > 0) return known;
  return [
    ...outsideCallers(codebase, symbol),
    ...activeDecorators(codebase, symbol).map((name) => runner("decorator", name)),
    ...codebase.isPublic(symbol) ? [runner("public API", codebase.name)] : [],
  ];
}

function runnersOfFile(codebase: Codebase, path: string): Runner[] {
  return [
    ...knownRunners(codebase, path, (symbol, cite) => (symbol ?? cite).path === path),
    ...codebase.entryPoints.filter((it) => it.path === path)
      .map(({ kind, name, cite }) => runner(kind === "library" ? "public API" : "entry point", name, cite)),
  ];
}

/** Those that the analyses have traced. `isWanted` gets what is run, and the place of code that has no name. */
function knownRunners(
  codebase: Codebase,
  path: string,
  isWanted: (symbol: CodeSymbol | undefined, cite: Cite) => boolean,
): Runner[] {
  const routes = codebase.routes.filter(({ handler, guards, cite }) =>
    handler ? [handler, ...guards].some((step) => isWanted(step.symbol, step.cite)) : isWanted(undefined, cite)
  );
  return [
    ...routes.map(({ method, path, cite }) => runner("route", `${method} ${path}`, cite)),
    ...codebase.cliCommands.filter(({ handler, cite }) => isWanted(handler, cite))
      .map(({ name, cite }) => runner("command", name, cite)),
    ...codebase.entryPoints.filter(({ symbol, cite }) => symbol && isWanted(symbol, cite))
      .map(({ name, cite }) => runner("entry point", name, cite)),
    ...codebase.testCasesIn(path).filter(({ symbol, cite }) => isWanted(symbol, cite))
      .map(({ rule }) => runner("test runner", rule.framework)),
  ];
}

function outsideCallers(codebase: Codebase, symbol: CodeSymbol): Runner[] {
  const { owner, name, path, visibility } = symbol;
  if (isProtocolMethod(codebase, symbol) || OPERATOR.test(name)) {
    return [runner("language", codebase.snapshot.files.get(path)!.language!)];
  }
  if (owner && isInObjectLiteral(codebase, symbol)) return [runner("holder of the object", owner.name)];
  const bases = owner && visibility !== "private" ? activeOutsideBases(codebase, owner) : [];
  return bases.map((base) => runner("outside base", base));
}

function runner(kind: string, name: string, cite?: Cite): Runner {
  return { kind, name, cite: cite && formatRange(cite) };
}
