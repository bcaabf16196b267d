/** Finds the cites of a page, in both forms. Whether they hold is for `sources.ts` to say. */

import type { Cite } from "../../base/cite.ts";
import type { ProseLine } from "./document.ts";
import type { Report } from "./types.ts";
import { scalarOf, type YamlNode } from "./yaml_tree.ts";

/** A cite where it stands in a page. */
export interface CiteToken {
  line: number;
  /** As written, without `cite:`. */
  text: string;
  /** Undefined when the text is malformed. */
  cite?: Cite;
}

const TOKEN = /^(.+)#L(\d+)-L(\d+)(?:\s+symbol:\s*(\S+))?(?:\s+\(truncated, file [\d.]+ ?KB\))?$/s;
/** Within a sentence only a line number tells a cite from the word, and punctuation ends its symbol. */
const IN_SENTENCE =
  /\bcite:\s*`?((?:(?!cite:)[^`]){1,400}?#L\d+(?:-L?\d+)?)(?:`?(\s+symbol:\s*)`?([^\s`,;|)*]*[^\s`,;|)*.]))?/gi;
/** Kinds of record whose `name` is written in the code, unlike that of a dependency or a command. */
const DEFINITION_KINDS = new Set(
  "class const constant enum function interface method struct trait type variable".split(" "),
);

/** The cites of one line of prose, and what is left of the line without them. */
export function proseCites({ line, text }: ProseLine): { tokens: CiteToken[]; rest: string } {
  const ownLine = text.startsWith("cite:") ? tokenOf(line, text.slice("cite:".length).trim()) : undefined;
  if (ownLine?.cite && !/#L\d+-L\d+.*\bcite:/.test(ownLine.cite.path)) return { tokens: [ownLine], rest: "" };

  const tokens: CiteToken[] = [];
  const rest = text.replace(IN_SENTENCE, (_, range: string, label = "", symbol = "") => {
    tokens.push(tokenOf(line, range + label + symbol));
    return "";
  });
  return ownLine && tokens.length === 0 ? { tokens: [ownLine], rest: "" } : { tokens, rest };
}

/** The cites of the records below `node`. With `listsDefinitions`, any record with a `kind` names a symbol. */
export function recordCites(node: YamlNode, listsDefinitions: boolean, report: Report): CiteToken[] {
  if (node.kind === "sequence") return node.items.flatMap((item) => recordCites(item, listsDefinitions, report));
  if (node.kind !== "mapping") return [];
  const tokens = [...node.fields.values()].flatMap((field) => recordCites(field, listsDefinitions, report));
  const field = node.fields.get("cite");
  if (!field) return tokens;

  if ([...node.fields.keys()].at(-1) !== "cite") report(field.line, "yaml", `"cite" is not the last key of its record`);
  const token = tokenOf(field.line, scalarOf(field)?.trimEnd() ?? "");
  if (token.cite) token.cite.symbol ??= identityOf(node.fields, listsDefinitions);
  return [...tokens, token];
}

function identityOf(fields: ReadonlyMap<string, YamlNode>, listsDefinitions: boolean): string | undefined {
  const kind = scalarOf(fields.get("kind"));
  const isDefinition = kind !== undefined && (listsDefinitions || DEFINITION_KINDS.has(kind));
  return scalarOf(fields.get("symbol")) ?? (isDefinition ? scalarOf(fields.get("name")) : undefined);
}

function tokenOf(line: number, text: string): CiteToken {
  const match = TOKEN.exec(text);
  if (!match) return { line, text };
  const [, path, start, end, symbol] = match;
  return {
    line,
    text,
    cite: { path, start: Number(start), end: Number(end), symbol: symbol?.replace(/^`(.+)`$/, "$1") },
  };
}
