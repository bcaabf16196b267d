import type { Tree } from "../../text/data/tree.ts";
import type { EnvMention, EnvSource } from "./types.ts";

/** Every value of the documents once, however many aliases share it. */
export function valuesOf(documents: readonly Tree[]): Tree[] {
  const entered = new Set<unknown>();
  const values = new Set(documents);
  for (const { content, items, entries } of values) {
    if (entered.has(content)) continue;
    entered.add(content);
    for (const item of items) values.add(item);
    for (const [, value] of entries) values.add(value);
  }
  return [...values];
}

/** The variables of a block that maps names to values or lists `NAME=value`. A name alone is passed through. */
export function variablesSetBy(block: Tree, source: EnvSource): EnvMention[] {
  const mapped = block.entries.map(([name, value]) => ({ name, isSet: value.content !== null, cite: value.head }));
  const listed = block.items.map(({ text = "", head }) => (
    { name: text.split("=", 1)[0].trim(), isSet: text.includes("="), cite: head }
  ));
  return [...mapped, ...listed].filter(({ name }) => /^[A-Za-z_][\w.]*$/.test(name))
    .map(({ name, isSet, cite }) => ({ name, source, need: isSet ? "set" : "optional", cite }));
}
