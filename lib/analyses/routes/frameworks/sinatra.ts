/** Sinatra's routes: in the body of a class that derives from `Sinatra::Base`, or at the top of a file that loads it. */

import type { LinkedSymbol, Unit } from "../../../link/units.ts";
import { instanceOf } from "../../../link/values.ts";
import { entryOf, type Framework, joinKeepingSlash, lowerCase, perMethod } from "../framework.ts";
import type { Router } from "../router.ts";
import type { Invocation } from "../term.ts";
import type { Tracer } from "../tracer.ts";

const METHODS = perMethod(lowerCase, (method) => method);
const BASE = /^Sinatra(?:\.|::)(?:Base|Application)\b/;

function isApplication(type: LinkedSymbol, tracer: Tracer): boolean {
  return tracer.evaluator.members.lineage(instanceOf(type)).some((base) =>
    base.is === "external" ? BASE.test(base.name) : base.is === "instance" && BASE.test(base.of.qualifiedName)
  );
}

function readCalls(router: Router, calls: readonly Invocation[]): void {
  for (const call of calls) {
    const { args, name, isBare } = call;
    const block = args.at(-1)?.isFunction ? args.at(-1) : undefined;
    const path = args.length > (block ? 1 : 0) ? args[0].text : undefined;
    const method = isBare ? entryOf(METHODS, name) : undefined;
    if (isBare && name === "use") router.guard(call, call.steps(args.slice(0, 1)));
    if (!block) continue;
    if (method && path !== undefined) router.endpoint(call, { methods: [method], path, handler: block.step(call) });
    else if (isBare && name === "namespace") readCalls(router.group(call, path ?? ""), block.body);
    else if (isBare && name === "before") {
      router.guard(call, [block.step(call)], { path: path?.replace(/\*$/, ""), isExact: !path?.endsWith("*") });
    } else if (name === "each") readCalls(router, block.body);
  }
}

function scan(units: readonly Unit[], tracer: Tracer): void {
  for (const unit of units) {
    const isClassic = unit.body.imports.some(({ specifier }) => specifier === "sinatra");
    for (const [within, calls] of Map.groupBy(tracer.callsIn(unit), ({ facts }) => facts.within)) {
      const type = within === undefined ? undefined : unit.symbolAt(within);
      if (type ? type.kind === "class" && isApplication(type, tracer) : isClassic) {
        readCalls(tracer.create(sinatra, "application", calls[0]), calls);
      }
    }
  }
}

export const sinatra: Framework = {
  name: "Sinatra",
  languages: ["Ruby"],
  // Bundler loads it for all files, so one that calls `get` with a block outside any method is worth a look.
  isImplied: ({ facts }) =>
    facts.calls.some(({ callee, args, function: inside }) =>
      inside === undefined && args.at(-1)?.is === "function" && callee.is === "name" &&
      (callee.name === "namespace" || entryOf(METHODS, callee.name))
    ),
  scan,
  guards: "all",
  join: joinKeepingSlash,
};
