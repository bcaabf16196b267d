/** Compares two outlines of one file, and gives the keys that differ. Lines and docs do not count, nor do indexes. */

import { memoize } from "../base/collections.ts";
import type { Outline } from "../facts/outline.ts";
import { ANY, type Key, keyOf, PART } from "./reads.ts";
import { nameDefinitions } from "./symbol_ids.ts";

type Entries = "locals" | "functions" | "calls";

const IGNORED: ReadonlySet<string> = new Set(["line", "start", "end", "doc", "branches"]);

/** The properties that index the entries of a file, by the `is` of their expression or else by their name alone. */
const INDEXES: Readonly<Record<string, Entries>> = {
  "name local": "locals",
  "name receivers": "locals",
  "call index": "calls",
  "argument call": "calls",
  "function index": "functions",
  "parameter function": "functions",
  "parameters": "locals",
  "typeParameters": "locals",
  "receiver": "locals",
  "overloads": "functions",
};

/** A file that comes or goes has only one of the outlines. */
export function changedKeys(path: string, before: Outline | undefined, after: Outline | undefined): Key[] {
  const [old, current] = [before, after].map((it) => it ? describeKeys(path, it) : new Map<Key, string>());
  const changed = [...new Set([...old.keys(), ...current.keys()])].filter((key) => old.get(key) !== current.get(key));
  return changed.length > 0 ? [...changed, keyOf(path, PART.outline)] : [];
}

/** JSON that is the same for facts that differ only in where they stand. */
export function withoutPositions(facts: unknown): string {
  return JSON.stringify(facts, (key, value) => IGNORED.has(key) ? undefined : value);
}

/** For each key that the file bears on, a text that changes when the file's share of it does. */
function describeKeys(path: string, outline: Outline): Map<Key, string> {
  const { definitions, exports, imports, addedBases, locals } = outline;
  const namings = nameDefinitions(path, definitions);
  const describe = (facts: unknown) => describeReach(facts, outline, (index) => namings[index].id);
  const typeParameters = Map.groupBy(locals.filter((it) => it?.typeParameter !== undefined), ({ within }) => within);
  const described = new Map<Key, string>();
  const add = (scope: string, name: string, text: string) => {
    const key = keyOf(scope, name);
    described.set(key, (described.get(key) ?? "") + text);
  };
  definitions.forEach((definition, index) => {
    const { name, kind, answersTo = [], within, owner } = definition;
    // What stands around a definition can decide who sees it, as `enum class` does.
    const around = within === undefined ? undefined : definitions[within].signature;
    const text = namings[index].id + describe([definition, typeParameters.get(index), around]);
    for (const spelling of new Set([name, ...answersTo])) {
      add(path, spelling, text);
      add(ANY.definition, spelling, text);
    }
    if (owner) add(path, PART.additions, text);
    else if (within !== undefined) add(ANY.memberList, definitions[within].name, namings[index].id + kind);
  });
  for (const { name, value } of exports) {
    add(path, name, describe(value));
    add(ANY.export, name, path);
  }
  add(path, PART.imports, describe(imports));
  add(path, PART.additions, describe(addedBases ?? []));
  return described;
}

/** Some facts and all the entries that they lead to, which are numbered in the order in which they are met. */
function describeReach(facts: unknown, outline: Outline, idOf: (definition: number) => string): string {
  const met = [facts];
  const numberOf = memoize((entry: unknown) => met.push(entry));
  function replace(this: { is?: string }, key: string, value: unknown): unknown {
    // A call names the function around it only for the tracers, which read bodies.
    if (value === undefined || IGNORED.has(key) || (key === "function" && !this.is)) return undefined;
    if (key === "within") return idOf(value as number);
    const entries = INDEXES[this.is ? `${this.is} ${key}` : key];
    if (!entries || typeof value === "string") return value;
    return ([value].flat() as number[]).map((index) => numberOf(outline[entries][index]));
  }
  let text = "";
  for (const entry of met) text += JSON.stringify(entry, replace);
  return text;
}
