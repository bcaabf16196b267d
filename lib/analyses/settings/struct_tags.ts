/** Go structs that caarlos0/env, cleanenv, go-envconfig or envconfig fill from the variables that their tags name. */

import type { EnvMention } from "../../facts/environment/types.ts";
import { citeSymbol } from "../../link/graph.ts";
import type { LinkedSymbol } from "../../link/units.ts";
import { type Detector, importing } from "../analysis.ts";

const LIBRARIES = importing(/^github\.com\/(?:caarlos0\/env|ilyakaznacheev\/cleanenv|\w+\/(?:go-)?envconfig)\b/);

export const taggedSettings: Detector<EnvMention> = {
  traits: [LIBRARIES],
  find(tracer) {
    return tracer.unitsUsing(LIBRARIES).flatMap(({ symbols }) => symbols).flatMap((field) => variableOf(field) ?? []);
  },
};

function variableOf(field: LinkedSymbol): EnvMention | undefined {
  const [tag] = field.definition.decorators ?? [];
  if (tag?.is !== "text") return undefined;
  const keys = new Map(tag.value.matchAll(/([\w-]+):"([^"]*)"/g).map(([, key, value]) => [key, value]));
  const [name, ...options] = (keys.get("env") ?? keys.get("envconfig") ?? "").split(",").map((part) => part.trim());
  if (name === "" || name === "-") return undefined;
  const fallback = keys.get("envDefault") ?? keys.get("env-default") ?? keys.get("default") ??
    options.find((option) => option.startsWith("default="))?.slice("default=".length);
  const isRequired = options.includes("required") || options.includes("notEmpty") ||
    (keys.get("required") ?? keys.get("env-required")) === "true";
  const need = fallback !== undefined ? "defaulted" : isRequired ? "required" : "optional";
  return { name, source: "settings", need, default: fallback, cite: citeSymbol(field) };
}
