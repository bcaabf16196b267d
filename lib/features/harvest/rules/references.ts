/** The places that call, use or import what a rule names, inside the codebase or outside it. */

import type { Codebase } from "../../../analyses/codebase.ts";
import { eachExpression } from "../../../analyses/settings/reads.ts";
import { memoizeWeakly } from "../../../base/collections.ts";
import { childrenOf, type Expr } from "../../../languages/expr.ts";
import { type CodeFacts, WHOLE_MODULE } from "../../../languages/facts.ts";
import type { Target } from "../../query/targets.ts";
import { bareName } from "../names.ts";
import { ships } from "../site.ts";

export interface Mention {
  path: string;
  line: number;
  verb: "calls" | "uses" | "imports";
}

/** A mention of `name`, under one of the ways in which a doc may spell it. */
interface Naming extends Mention {
  name: string;
  spelling: string;
}

type Origins = ReadonlyMap<string | undefined, { origin: string; isExternal: boolean }[]>;

/** No arguments, or ones that only stand for any: `sleep(...)`, `eval(code)`. */
const ANY_ARGUMENTS = /^[^(]*(?:\((?:\.\.\.|…|[a-z_, ]*)\))?$/;

/** References to something that the codebase defines. */
export function mentionsOfTarget(codebase: Codebase, { files, symbols }: Target): Mention[] {
  const { callsTo, usesOf } = codebase;
  if (files.length === 0) {
    const calls = symbols.flatMap(callsTo).map((call) => ({ ...call, verb: "calls" as const }));
    const uses = symbols.flatMap(usesOf).filter(({ kind }) => kind !== "import").map((use) => ({
      ...use,
      verb: "uses" as const,
    }));
    return [...calls, ...uses].filter(({ confidence }) => confidence === "high");
  }
  const inside = new Set(files.map(({ path }) => path));
  return codebase.imports
    .filter(({ to, typeOnly }) => !typeOnly && codebase.filesAt(to).some((path) => inside.has(path)))
    .map(({ from, line }) => ({ path: from, line, verb: "imports" }));
}

/** Imports of a package from outside, or references to a name from outside, such as `time.sleep` or `process.env`. */
export function mentionsOfOutsider(codebase: Codebase, written: string): Mention[] {
  const name = withoutScheme(bareName(written));
  const imports = written.includes("(") ? [] : codebase.externalImports.filter((it) => withoutScheme(it.name) === name);
  if (imports.length > 0) return imports.map(({ from, line }) => ({ path: from, line, verb: "imports" }));
  const { callsIn, usesIn } = codebase;
  return (namingsBySpelling(codebase).get(name) ?? []).filter(({ path, line, name }) =>
    ![...callsIn(path), ...usesIn(path)].some((own) => own.line === line && own.to.name === name)
  );
}

/** Whether a rule against `written` is against every call, and not only those with certain arguments. */
export function coversAllCalls(written: string): boolean {
  return ANY_ARGUMENTS.test(written) || written.includes("/");
}

const namingsBySpelling = memoizeWeakly((codebase: Codebase) => {
  const external = Map.groupBy(codebase.externalImports, ({ from }) => from);
  const namings = [...codebase.facts].flatMap(([path, { code }]) =>
    code && ships(codebase, path)
      ? namingsIn(path, codebase.codeOf(path), new Set(external.get(path)?.map(({ line }) => line)))
      : []
  );
  return Map.groupBy(namings, ({ spelling }) => spelling);
});

/** All that a file calls and the members that it reads, once under each spelling. */
function namingsIn(path: string, code: CodeFacts, externalLines: ReadonlySet<number>): Naming[] {
  const origins = originsIn(code, externalLines);
  const namings: Naming[] = [];
  const note = (expr: Expr, verb: Mention["verb"]) => {
    if (expr.is !== "name" && expr.is !== "member") return;
    const { name, line } = expr;
    for (const spelling of new Set(spellingsOf(expr, origins))) namings.push({ path, line, verb, name, spelling });
  };
  const visit = (expr: Expr) => {
    if (expr.is === "member") note(expr, "uses");
    childrenOf(expr).forEach(visit);
  };
  for (const { callee } of code.calls) note(callee, "calls");
  eachExpression(code, visit);
  return namings;
}

/** What each imported name stands for. */
function originsIn({ imports }: CodeFacts, externalLines: ReadonlySet<number>): Origins {
  const origins = imports.flatMap(({ specifier, names, line }) =>
    names.map(({ local, imported }) => {
      const module = withoutScheme(specifier);
      const origin = imported === WHOLE_MODULE || imported === "default" ? module : `${module}.${imported}`;
      return { local, origin, isExternal: externalLines.has(line) };
    })
  );
  return Map.groupBy(origins, ({ local }) => local);
}

/**
 * A name as it is written, with its import spelt out, and by its last two parts if it comes from outside:
 * `datetime.utcnow` is how people write `datetime.datetime.utcnow`. A local variable is never the outsider.
 */
function spellingsOf(expr: Expr, origins: Origins): string[] {
  const members: string[] = [];
  let root = expr;
  for (; root.is === "member"; root = root.of) members.unshift(root.name);
  if (root.is !== "name" || root.local !== undefined) return [];
  const imported = (origins.get(root.name) ?? []).flatMap(({ origin, isExternal }) => {
    const parts = [...origin.split("."), ...members];
    return isExternal ? [parts, parts.slice(-2)] : [parts];
  });
  return [[root.name, ...members], ...imported].map((parts) => parts.join("."));
}

/** `node:fs` as `fs`. */
export function withoutScheme(module: string): string {
  return module.replace(/^node:/, "");
}
