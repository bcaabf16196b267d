/** Finds the cites of a page, in both forms. Whether they hold is for `sources.ts` to say. */

import type { Cite } from "../../../base/cite.ts";
import type { Tree } from "../../../text/data/tree.ts";
import type { ProseLine } from "../../../text/markdown/document.ts";
import type { Report } from "./types.ts";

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

/** The cites of the records in a document. With `listsDefinitions`, any record with a `kind` names a symbol. */
export function recordCites(document: Tree, listsDefinitions: boolean, report: Report): CiteToken[] {
  // An alias shares the content of its anchor, which is checked once.
  const seen = new Set<unknown>();
  const tokens: CiteToken[] = [];
  const visit = (tree: Tree): void => {
    const { content } = tree;
    if (typeof content !== "object" || content === null || seen.has(content)) return;
    seen.add(content);
    let last: Tree | undefined;
    for (last of content.values()) visit(last);
    const field = content instanceof Map ? content.get("cite") : undefined;
    if (!field?.exists) return;

    const line = field.cite.end;
    if (field !== last) report(line, "yaml", `"cite" is not the last key of its record`);
    const token = tokenOf(line, field.text?.trimEnd() ?? "");
    if (token.cite) token.cite.symbol ??= identityOf(tree, listsDefinitions);
    tokens.push(token);
  };
  visit(document);
  return tokens;
}

function identityOf(record: Tree, listsDefinitions: boolean): string | undefined {
  const kind = record.get("kind").text;
  const isDefinition = kind !== undefined && (listsDefinitions || DEFINITION_KINDS.has(kind));
  return record.get("symbol").text ?? (isDefinition ? record.get("name").text : undefined);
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
