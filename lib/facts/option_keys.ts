/** The keys of a project's own table of options, and the lookups in it. They look alike in every language. */

import { lineFinder } from "../base/text.ts";
import { text } from "../languages/expr.ts";
import type { CodeFacts, NamedUse } from "../languages/facts.ts";

/** Nothing answers to these names. The analysis of settings decides which tables the environment fills. */
export const OPTION_SPACE = "option";

/** `"PORT":` or `'PORT' =>` at the start of a line, and `["PORT"]`. */
const KEY = /^[ \t]{0,40}(["'])([A-Z][A-Z\d_]{2,60})\1 {0,40}(?::|=>)/gm;
const LOOKUP = /(?<=[\w)])\[(["'])([A-Z][A-Z\d_]{2,60})\1\]/g;
/** Of several words each, which the names of methods and currencies are not. */
const FEWEST_KEYS = 5;

/** A key is a write, and a lookup a read. A file without such a table has neither. */
export function optionKeysIn(source: string, { definitions }: CodeFacts): NamedUse[] {
  const keys = [...source.matchAll(KEY)];
  if (keys.filter(([, , name]) => name.includes("_")).length < FEWEST_KEYS) return [];
  const lineAt = lineFinder(source);
  const useOf = (kind: NamedUse["kind"]) => ({ 2: name, index }: RegExpExecArray): NamedUse => {
    const line = lineAt(index), within = definitions.findLastIndex(({ start, end }) => start <= line && line <= end);
    return { space: OPTION_SPACE, name: text(name), kind, line, within: within === -1 ? undefined : within };
  };
  return [...keys.map(useOf("write")), ...source.matchAll(LOOKUP).map(useOf("read"))];
}
