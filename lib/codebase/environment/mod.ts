/** Gathers the environment variables of a codebase from its code, its settings classes and its files. */

import { formatRange } from "../../base/cite.ts";
import { distinctBy } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import type { FileFacts } from "../../facts/types.ts";
import type { Survey } from "../linker/survey.ts";
import type { Codebase } from "../types.ts";
import { pydanticSettings } from "./pydantic.ts";
import { readsIn } from "./reads.ts";
import { withoutSecret } from "../../facts/environment/secrecy.ts";
import { taggedSettings } from "./struct_tags.ts";
import type { EnvMention, EnvNeed, EnvSource } from "../../facts/environment/types.ts";
import type { EnvVariable } from "./types.ts";
import { zodSettings } from "./zod.ts";

const SETTINGS: readonly ((survey: Survey) => EnvMention[])[] = [pydanticSettings, taggedSettings, zodSettings];

/** Both from the most telling to the least. */
const NEEDS: readonly EnvNeed[] = ["required", "defaulted", "optional", "set"];
const SOURCES: readonly EnvSource[] = ["settings", "code", "compose", "example", "dotenv", "ci"];

export function findEnvironment(
  survey: Survey,
  facts: ReadonlyMap<string, FileFacts>,
): Pick<Codebase, "env" | "dynamicEnv"> {
  const mentions = sortedBy(
    [
      ...survey.units.flatMap((unit) => readsIn(unit, survey)),
      ...SETTINGS.flatMap((find) => find(survey)),
      ...facts.values().flatMap(({ environment }) => environment ?? []),
    ].map(withoutSecret),
    ({ cite }) => Number(survey.isSample(cite.path, cite.start)),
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
  const named = [...byName].flatMap(([name, all]) => name ? variableOf(name, all, survey) : []);
  const dynamic = (byName.get(undefined) ?? []).map(({ cite }) => cite);
  return {
    env: sortedBy(named, ({ name }) => name),
    dynamicEnv: sortedBy(dynamic, ({ path }) => path, ({ start }) => start),
  };
}

function variableOf(name: string, mentions: readonly EnvMention[], survey: Survey): EnvVariable {
  const own = mentions.filter(({ cite }) => !survey.isSample(cite.path, cite.start));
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
