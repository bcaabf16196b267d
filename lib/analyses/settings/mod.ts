/** Gathers the environment variables of a codebase from its code, its settings classes and its files. */

import { formatRange } from "../../base/cite.ts";
import { distinctBy } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import { withoutSecret } from "../../facts/environment/secrecy.ts";
import type { EnvMention, EnvNeed, EnvSource } from "../../facts/environment/types.ts";
import type { Analysis, Detector } from "../analysis.ts";
import type { Results } from "../results.ts";
import type { ValueTracer } from "../value_tracer.ts";
import { optionTables } from "./option_tables.ts";
import { pydanticSettings } from "./pydantic.ts";
import { codeReads } from "./reads.ts";
import { taggedSettings } from "./struct_tags.ts";
import type { EnvVariable } from "./types.ts";
import { zodSettings } from "./zod.ts";

const DETECTORS: readonly Detector<EnvMention>[] = [
  codeReads,
  optionTables,
  pydanticSettings,
  taggedSettings,
  zodSettings,
];

/** Both from the most telling to the least. */
const NEEDS: readonly EnvNeed[] = ["required", "defaulted", "optional", "set"];
const SOURCES: readonly EnvSource[] = ["settings", "code", "compose", "example", "dotenv", "ci"];

type Environment = Results["environment"];

export const ENVIRONMENT: Analysis<Environment, EnvMention[]> = {
  name: "environment",
  traits: DETECTORS.flatMap(({ traits }) => traits),
  inputs: ({ graph }) => [...graph.facts.values().flatMap(({ environment }) => environment ?? [])],
  run: findEnvironment,
};

function findEnvironment(tracer: ValueTracer, inFiles: EnvMention[]): Environment {
  const mentions = sortedBy(
    [...DETECTORS.flatMap(({ find }) => find(tracer)), ...inFiles].map(withoutSecret),
    ({ cite }) => Number(tracer.isSample(cite.path, cite.start)),
    ({ need }) => Number(need !== "required"),
    ({ source }) => SOURCES.indexOf(source),
    ({ need }) => NEEDS.indexOf(need),
    ({ cite }) => cite.path,
    ({ cite }) => cite.start,
  );
  const byName = Map.groupBy(
    distinctBy(mentions, ({ name, cite }) => `${name} ${formatRange(cite)}`),
    ({ name }) => name,
  );
  const named = [...byName].flatMap(([name, all]) => name ? variableOf(name, all, tracer) : []);
  const dynamic = (byName.get(undefined) ?? []).map(({ cite }) => cite);
  return {
    env: sortedBy(named, ({ name }) => name),
    dynamicEnv: sortedBy(dynamic, ({ path }) => path, ({ start }) => start),
  };
}

function variableOf(name: string, mentions: readonly EnvMention[], tracer: ValueTracer): EnvVariable {
  const own = mentions.filter(({ cite }) => !tracer.isSample(cite.path, cite.start));
  const required = own.some(({ need }) => need === "required");
  return {
    name,
    required,
    default: required ? undefined : own.find((place) => place.default !== undefined)?.default,
    isSample: own.length === 0,
    cite: mentions[0].cite,
    places: mentions.map(({ name: _, ...place }) => place),
  };
}
