/** Why code that is not in the codebase may call a definition. */

import * as z from "zod";
import policy from "../../../policies/called_from_outside.json" with { type: "json" };
import type { Codebase } from "../../analyses/codebase.ts";
import { isWrittenIn } from "../../analyses/practices/scope.ts";
import { loadPolicy, namesSchema } from "../../base/policy.ts";
import { lastName } from "../../languages/expr.ts";
import { isCallableKind } from "../../languages/facts.ts";
import type { CodeSymbol, Graph } from "../../link/graph.ts";

const CALLED_FROM_OUTSIDE = loadPolicy(
  "called_from_outside",
  z.strictObject({
    /** By language or ecosystem, the methods that it or its standard library calls on any object. */
    methods: z.record(z.string(), namesSchema),
    /** The outside bases that call no method of their heirs. */
    inertBases: namesSchema,
    /** The decorators that hand a definition to no one. */
    inertDecorators: namesSchema,
  }),
  policy,
);

/** Whether the language or its standard library calls a function of that name. */
export function isProtocolMethod({ snapshot }: Graph, { name, kind, path }: CodeSymbol): boolean {
  const language = snapshot.files.get(path)!.language!;
  return isCallableKind(kind) && Object.entries(CALLED_FROM_OUTSIDE.methods)
    .some(([written, methods]) => isWrittenIn(written, language) && methods.test(name));
}

/** Whether a function is written into an object that has no class, as a plugin's hooks are. */
export function isInObjectLiteral({ codeOf }: Codebase, { path, name, kind, owner, isLocal }: CodeSymbol): boolean {
  if (!isCallableKind(kind)) return false;
  // Any other local function is the value of a local.
  if (isLocal) return !codeOf(path).locals.some((it) => it.name === name);
  return owner?.kind === "constant" || owner?.kind === "variable";
}

/** The outside bases of a type and its ancestors that may call its methods. */
export function activeOutsideBases(codebase: Codebase, type: CodeSymbol): string[] {
  return [type, ...codebase.ancestorsOf(type)].flatMap(codebase.outsideBasesOf)
    .filter((base) => !CALLED_FROM_OUTSIDE.inertBases.test(base));
}

/** The decorators of a definition that may register it somewhere. */
export function activeDecorators({ codeOf }: Codebase, { path, name, start }: CodeSymbol): string[] {
  const { definitions, calls } = codeOf(path);
  const { decorators = [] } = definitions.find((it) => it.name === name && it.start === start) ?? {};
  return decorators.flatMap((it) => lastName(it.is === "call" ? calls[it.index].callee : it) ?? [])
    .filter((decorator) => !CALLED_FROM_OUTSIDE.inertDecorators.test(decorator));
}
