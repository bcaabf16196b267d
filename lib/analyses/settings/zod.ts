/** Zod schemas that the environment is parsed with: `z.object({ … }).parse(process.env)`. */

import { citeLine } from "../../base/cite.ts";
import type { EnvMention } from "../../facts/environment/types.ts";
import type { Expr } from "../../languages/expr.ts";
import type { Site } from "../../link/values.ts";
import { calling, type Detector, importing } from "../analysis.ts";
import { callsIn, citeCall, type PlacedCall } from "../calls.ts";
import type { ValueTracer } from "../value_tracer.ts";
import { TABLES } from "./accessors.ts";
import { needWith } from "./defaults.ts";

const LONGEST_CHAIN = 20;

const isParse = (name: string) => name === "parse" || name === "safeParse";
const LIBRARY = importing(/^zod(?:\/|$)/);
const PARSING = calling("parse", isParse);

export const zodSettings: Detector<EnvMention> = {
  traits: [LIBRARY, PARSING],
  find(tracer) {
    return tracer.candidatesUsing(LIBRARY, PARSING).flatMap((unit) => callsIn(unit, isParse))
      .flatMap(({ call: { callee, args: [parsed] }, site }) => {
        const name = (parsed && tracer.outsideName(parsed, site)) ?? "";
        if (callee.is !== "member" || !TABLES.some(({ resolvesTo }) => resolvesTo.test(name))) return [];
        return chainOf(callee.of, site, tracer).flatMap(({ method, ...link }) =>
          method === "object" || method === "extend" ? variablesOf(link, tracer) : []
        );
      });
  },
};

function variablesOf(object: PlacedCall, tracer: ValueTracer): EnvMention[] {
  const [argument] = object.call.args;
  const shape = argument && tracer.origins.follow(argument, object.site);
  if (shape?.expr.is !== "record") return [];
  return shape.expr.fields.filter(([name]) => name !== "...").map(([name, schema]) => {
    const chain = chainOf(schema, shape.site, tracer);
    const fallback = chain.find(({ method }) => method === "default" || method === "catch");
    const isOptional = chain.length === 0 || chain.some(({ method }) => method === "optional" || method === "nullish");
    const need = fallback && needWith(fallback.call.args[0], fallback.site, tracer);
    const line = schema.is === "call" ? shape.site.unit.facts.calls[schema.index].start : undefined;
    const cite = line === undefined ? citeCall(object) : citeLine(shape.site.unit.path, line);
    return { name, source: "settings", ...need ?? { need: isOptional ? "optional" : "required" }, cite };
  });
}

/** The calls of zod's that build a schema, the last first. */
function chainOf(schema: Expr, site: Site, tracer: ValueTracer): (PlacedCall & { method: string })[] {
  const chain: (PlacedCall & { method: string })[] = [];
  let link = tracer.origins.callBehind(schema, site);
  while (link?.call.callee.is === "member" && chain.length < LONGEST_CHAIN) {
    if (!tracer.outsideName(link.call.callee, link.site)?.startsWith("zod")) break;
    chain.push({ ...link, method: link.call.callee.name });
    link = tracer.origins.callBehind(link.call.callee.of, link.site);
  }
  return chain;
}
