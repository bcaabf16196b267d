/** A variable of the environment, or a key of a setting, as a target: where it is read and set, and what holds its value. */

import type { Codebase } from "../../analyses/codebase.ts";
import type { EnvVariable } from "../../analyses/settings/types.ts";
import { SPACE } from "../../analyses/wiring/spaces.ts";
import { distinctBy } from "../../base/collections.ts";
import { OPTION_SPACE } from "../../facts/option_keys.ts";
import { isCallableKind, isTypeKind } from "../../languages/facts.ts";
import type { CodeSymbol, Graph, Use } from "../../link/graph.ts";
import { innermostAt } from "./lookup.ts";
import { isProse, lineKey, type PossibleReference, ranked, reasonFor } from "./possible/reference.ts";
import type { Target } from "./targets.ts";

export interface Variable {
  name: string;
  /** Missing for a setting. */
  env?: EnvVariable;
  /** The most telling first. */
  places: Omit<Use, "to">[];
}

/** A function of no more lines than this that reads a variable is taken to give its value. */
const LONGEST_ACCESSOR = 3;

export function variableTargets(codebase: Codebase, written: string): Target[] {
  const name = written.replace(/^\$\{?|\}$|^env:/g, ""), env = codebase.env.find((it) => it.name === name);
  const declared = (env?.places ?? []).map(({ cite: { path, start: line }, need }): Variable["places"][number] => (
    { kind: need === "set" ? "write" : "read", path, line, from: innermostAt(codebase, path, line), confidence: "high" }
  ));
  const lookups = codebase.namedUsesIn(OPTION_SPACE).filter(({ path }) => declared.some((it) => it.path === path));
  const named = [
    ...lookups,
    ...codebase.answeringTo(SPACE.setting, name).length > 0 ? [] : codebase.namedUsesIn(SPACE.setting),
  ];
  const places = distinctBy([...declared, ...named.filter((it) => it.name === name)], lineKey);
  if (places.length === 0) return [];
  const holders = places.flatMap(({ from, kind }) => from && kind === "read" && holdsValue(from) ? from : []);
  return [{
    id: env ? `env:${name}` : name,
    variable: { name, env, places },
    symbols: [...new Set(holders)],
    files: [],
  }];
}

function holdsValue({ kind, start, end }: CodeSymbol): boolean {
  return isCallableKind(kind)
    ? end - start < LONGEST_ACCESSOR
    : !isTypeKind(kind) && kind !== "namespace" && kind !== "template";
}

/** The other places that spell it. Of a dotted key, a file of settings may spell only the end on one line. */
export function possibleReferencesToVariable(graph: Graph, { name, places }: Variable): PossibleReference[] {
  const word = name.slice(name.lastIndexOf(".") + 1);
  const inCode = graph.unsettledNamed(name).map((it): PossibleReference => ({
    ...it,
    reason: it.doubt,
    likelihood: "plausible",
  }));
  const inText = graph.wordsNamed(word).flatMap((it): PossibleReference[] => {
    const reason = reasonFor(it, graph.snapshot.files.get(it.path)!);
    if (word !== name && reason !== "setting") return [];
    return [{ path: it.path, line: it.line, name: word, reason, likelihood: isProse(reason) ? "prose" : "plausible" }];
  });
  return ranked(graph, [...inCode, ...inText], new Set(places.map(({ path }) => path)));
}
