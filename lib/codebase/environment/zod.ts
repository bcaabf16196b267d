/** Zod schemas that the environment is parsed with: `z.object({ … }).parse(process.env)`. */

import { citeLine } from "../../base/cite.ts";
import type { Expr } from "../../languages/expr.ts";
import { callsIn, citeCall, type PlacedCall, type Survey } from "../linker/survey.ts";
import type { Site } from "../linker/values.ts";
import { TABLES } from "./accessors.ts";
import { needWith } from "./defaults.ts";
import type { EnvMention } from "../../facts/environment/types.ts";

const LONGEST_CHAIN = 20;

export function zodSettings(survey: Survey): EnvMention[] {
  return survey.unitsUsing(/^zod(?:\/|$)/).flatMap((unit) => callsIn(unit, (name) => /^(?:safeP|p)arse$/.test(name)))
    .flatMap(({ call: { callee, args: [parsed] }, site }) => {
      const name = (parsed && survey.outsideName(parsed, site)) ?? "";
      if (callee.is !== "member" || !TABLES.some(({ resolvesTo }) => resolvesTo.test(name))) return [];
      return chainOf(callee.of, site, survey).flatMap(({ method, ...link }) =>
        method === "object" || method === "extend" ? variablesOf(link, survey) : []
      );
    });
}

function variablesOf(object: PlacedCall, survey: Survey): EnvMention[] {
  const [argument] = object.call.args;
  const shape = argument && survey.origins.follow(argument, object.site);
  if (shape?.expr.is !== "record") return [];
  return shape.expr.fields.filter(([name]) => name !== "...").map(([name, schema]) => {
    const chain = chainOf(schema, shape.site, survey);
    const fallback = chain.find(({ method }) => method === "default" || method === "catch");
    const isOptional = chain.length === 0 || chain.some(({ method }) => method === "optional" || method === "nullish");
    const need = fallback && needWith(fallback.call.args[0], fallback.site, survey);
    const line = schema.is === "call" ? shape.site.unit.facts.calls[schema.index].start : undefined;
    const cite = line === undefined ? citeCall(object) : citeLine(shape.site.unit.path, line);
    return { name, source: "settings", ...need ?? { need: isOptional ? "optional" : "required" }, cite };
  });
}

/** The calls of zod's that build a schema, the last first. */
function chainOf(schema: Expr, site: Site, survey: Survey): (PlacedCall & { method: string })[] {
  const chain: (PlacedCall & { method: string })[] = [];
  let link = survey.origins.callBehind(schema, site);
  while (link?.call.callee.is === "member" && chain.length < LONGEST_CHAIN) {
    if (!survey.outsideName(link.call.callee, link.site)?.startsWith("zod")) break;
    chain.push({ ...link, method: link.call.callee.name });
    link = survey.origins.callBehind(link.call.callee.of, link.site);
  }
  return chain;
}
