/** The places that call, use or import what a rule names, inside the codebase or outside it. */

import type { Codebase } from "../../codebase/types.ts";
import type { Expr } from "../../languages/expr.ts";
import { type CodeFacts, WHOLE_MODULE } from "../../languages/facts.ts";
import { lookupIn } from "../../query/lookup.ts";
import type { Target } from "../../query/targets.ts";
import { bareName } from "../names.ts";

export interface Mention {
  path: string;
  line: number;
  verb: "calls" | "uses" | "imports";
}

/** No arguments, or ones that only stand for any: `sleep(...)`, `eval(code)`. */
const ANY_ARGUMENTS = /^[^(]*(?:\((?:\.\.\.|…|[a-z_, ]*)\))?$/;

/** References to something that the codebase defines. */
export function mentionsOfTarget(codebase: Codebase, { files, symbols }: Target): Mention[] {
  const { callsTo, usesOf } = lookupIn(codebase);
  if (files.length === 0) {
    const calls = symbols.flatMap(callsTo).map((call) => ({ ...call, verb: "calls" as const }));
    const uses = symbols.flatMap(usesOf).map((use) => ({ ...use, verb: "uses" as const }));
    return [...calls, ...uses].filter(({ confidence }) => confidence === "high");
  }
  const inside = new Set(files.map(({ path }) => path));
  return codebase.imports
    .filter(({ to, typeOnly }) => !typeOnly && codebase.filesAt(to).some((path) => inside.has(path)))
    .map(({ from, line }) => ({ path: from, line, verb: "imports" }));
}

/** Imports of a package from outside, or calls of a function from outside by its full name, such as `time.sleep`. */
export function mentionsOfOutsider(codebase: Codebase, written: string): Mention[] {
  const name = bareName(written);
  const imports = written.includes("(") ? [] : codebase.externalImports.filter((it) => it.name === name);
  if (imports.length > 0) return imports.map(({ from, line }) => ({ path: from, line, verb: "imports" }));
  return [...codebase.facts].flatMap(([path, { code }]) =>
    (code?.calls ?? []).flatMap(({ callee }): Mention[] => {
      if (callee.is !== "name" && callee.is !== "member") return [];
      const isNamed = name.endsWith(callee.name) || callee.is === "name";
      const spellings = isNamed ? spellingsOf(callee, code!) : [];
      if (!spellings.includes(name)) return [];
      const isOwn = lookupIn(codebase).callsIn(path).some(({ line, to }) =>
        line === callee.line && to.name === callee.name
      );
      return isOwn ? [] : [{ path, line: callee.line, verb: "calls" }];
    })
  );
}

/** Whether a rule against `written` is against every call, and not only those with certain arguments. */
export function coversAllCalls(written: string): boolean {
  return ANY_ARGUMENTS.test(written) || written.includes("/");
}

/** A callee as it is written, and with its import spelt out. A local variable is never the outsider. */
function spellingsOf(callee: Expr, code: CodeFacts): string[] {
  if (callee.is === "member") return spellingsOf(callee.of, code).map((owner) => `${owner}.${callee.name}`);
  if (callee.is !== "name" || callee.local !== undefined) return [];
  const origins = code.imports.flatMap(({ specifier, names }) =>
    names.filter(({ local }) => local === callee.name).map(({ imported }) => {
      const module = specifier.replace(/^node:/, "");
      return imported === WHOLE_MODULE || imported === "default" ? module : `${module}.${imported}`;
    })
  );
  return [callee.name, ...origins];
}
