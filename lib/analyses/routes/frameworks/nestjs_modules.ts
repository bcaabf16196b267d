/** What NestJS's modules say of routes: guards for the whole application, and prefixes for their controllers. */

import { lastName } from "../../../languages/expr.ts";
import type { LinkedSymbol } from "../../../link/units.ts";
import { annotationsOn } from "../annotations.ts";
import { joinSegments } from "../framework.ts";
import type { Invocation, Term } from "../term.ts";
import type { Tracer } from "../tracer.ts";
import type { Step } from "../types.ts";

/** What `@Module({ … })` lists under `key`. */
function listedBy(type: LinkedSymbol | undefined, key: string, tracer: Tracer): Term[] {
  const module = type && annotationsOn(type, tracer).find(({ name }) => name === "Module");
  return module?.call?.args[0]?.field(key)?.items ?? [];
}

/** The guards that a module provides as `APP_GUARD`. */
export function globalGuardsOf(type: LinkedSymbol, tracer: Tracer): Step[] {
  return listedBy(type, "providers", tracer).flatMap((provider) => {
    const token = provider.field("provide")?.expr;
    const guard = provider.field("useClass") ?? provider.field("useExisting");
    const cite = { path: type.path, start: type.start, end: type.end };
    return guard && token && lastName(token) === "APP_GUARD" ? guard.step({ cite }) : [];
  });
}

/** The prefix that `RouterModule.register([…])` gives each controller of the modules that it names. */
export function modulePrefixesOf(type: LinkedSymbol, tracer: Tracer): [controller: LinkedSymbol, prefix: string][] {
  const registers = (call?: Invocation) => call?.receiver && lastName(call.receiver.expr) === "RouterModule";
  const walk = (entry: Term, outer: string): [LinkedSymbol, string][] => {
    const prefix = joinSegments(outer, entry.field("path")?.text ?? "");
    const controllers = listedBy((entry.field("module") ?? entry).symbol, "controllers", tracer);
    return [
      ...controllers.flatMap(({ symbol }): [LinkedSymbol, string][] => symbol ? [[symbol, prefix]] : []),
      ...(entry.field("children")?.items ?? []).flatMap((child) => tracer.nested(() => walk(child, prefix)) ?? []),
    ];
  };
  return listedBy(type, "imports", tracer)
    .flatMap(({ call }) => registers(call) ? call!.args[0]?.items ?? [] : [])
    .flatMap((entry) => walk(entry, ""));
}
