/** Reads one decision record, in Nygard's form (a `Status` section) or MADR's (fields in front matter or a list). */

import type { Codebase } from "../../../analyses/codebase.ts";
import { memoize, memoizeWeakly } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { firstSentence } from "../../../base/text.ts";
import { maskSecrets } from "../../../guard/secrets.ts";
import { shieldQuote } from "../../../guard/shield.ts";
import { parseDocument, type ProseLine } from "../../../text/markdown/document.ts";
import { asMarkdown } from "../../../text/markdown/other_markup.ts";
import { plain } from "../../../text/markdown/paragraphs.ts";
import { textOf } from "./mentions.ts";
import { type DecisionRecord, DECISIONS, nearestTo, type Records, recordsIn } from "./records.ts";

export interface Decision {
  title?: string;
  /** In lower case: `accepted`, `superseded`. */
  status?: string;
  date?: string;
  /** The first sentence of what was decided. */
  outcome?: string;
  deciders: { name: string; line: number }[];
  links: Link[];
}

/** Read as "this record `kind` that one", or the other way round when it is inbound. */
interface Link {
  record: DecisionRecord;
  kind: string;
  isInbound: boolean;
  line: number;
}

const LONGEST_LINE = 2000;
const RELATION = new RegExp(`\\b(?:${DECISIONS.relations.map(({ words }) => `(${words})`).join("|")})\\b`, "gi");
/** `supersedes: [3, 4]`. In a sentence a bare number is more often a count. */
const BARE_NUMBERS = /^[\s:*[#"']*((?:\d{1,5}(?:[\s,#"']|and)+)*\d{1,5})[\]."'\s]*$/;
const TITLE_NUMBER = /^(?:ADR[-_ ]?#?\d+\s*[-–—:.]?|\d+\s*[-–—:.])\s+/i;

const decisionsIn = memoizeWeakly((codebase: Codebase) => memoize((record: DecisionRecord) => read(codebase, record)));

/** What a record says, redacted. */
export function decisionOf(codebase: Codebase, record: DecisionRecord): Decision {
  return decisionsIn(codebase)(record);
}

function read(codebase: Codebase, record: DecisionRecord): Decision {
  const masked = maskSecrets(textOf(codebase, record.path).content, record.path).text;
  const source = asMarkdown(record.path, masked).replace(/<!--[^]{0,2000}?-->/g, blanked);
  const { frontmatter, prose, headings } = parseDocument(source);
  const lines = [...frontmatter?.lines.map((text, i) => ({ line: i + 2, text })) ?? [], ...prose]
    .map(({ line, text }) => ({ line, text: text.slice(0, LONGEST_LINE).trim() }))
    .filter(({ text }) => /[\p{L}\p{N}]/u.test(text));

  const field = (names: string): ProseLine[] => {
    const label = new RegExp(`^[|*_: ]*(?:${names})[*_ ]*[:|][*_ ]*(?=\\S)`, "i");
    const inline = lines.find(({ text }) => label.test(text));
    return inline ? [{ ...inline, text: inline.text.replace(label, "").split("|")[0] }] : section(names);
  };
  const section = (names: string): ProseLine[] => {
    const start = headings.find(({ text }) => new RegExp(`^(?:${names}):?$`, "i").test(text.trim()))?.line ?? Infinity;
    const end = headings.find(({ line }) => line > start)?.line ?? Infinity;
    return lines.filter(({ line }) => start < line && line < end);
  };
  const title = headings[0]?.depth === 1 ? headings[0].text : (field("title")[0] ?? headings[0])?.text;
  return {
    title: title && wording(title.slice(0, LONGEST_LINE)).replace(TITLE_NUMBER, ""),
    status: statusIn(field("status").map(({ text }) => wording(text))),
    date: /\d{4}-\d\d-\d\d/.exec(field("date")[0]?.text ?? "")?.[0],
    outcome: firstSentence(wording(firstParagraph(section("decision(?: outcome)?")))) || undefined,
    deciders: field("deciders|decision[- ]makers|authors?").flatMap(({ line, text }) =>
      wording(text).split(/[,;]| and /).map((name) => ({ name: name.replace(/[(<].*|[[\]"]/g, "").trim(), line }))
    ).filter(({ name }) => name !== ""),
    links: lines.flatMap((line, i) => linksIn(line, lines[i - 1], record, recordsIn(codebase))),
  };
}

/** adr-tools leaves `Accepted` standing above a later `Superseded by`. */
function statusIn(lines: string[]): string | undefined {
  if (lines.some((line) => /^super[sc]eded\b/i.test(line))) return "superseded";
  return /\p{L}[\p{L} ]{0,40}/u.exec(lines[0] ?? "")?.[0].toLowerCase().split(/ (?:by|on|in|as) /)[0].trim();
}

function linksIn(
  { line, text }: ProseLine,
  above: ProseLine | undefined,
  own: DecisionRecord,
  records: Records,
): Link[] {
  // A label, a heading or a wrapped sentence may have its verb at the end of the line above.
  const carried = relationsIn(above?.text ?? "").filter(({ end }) => /^[\s:*_]*$/.test(above!.text.slice(end)));
  const relations = [...carried.map((relation) => ({ ...relation, end: 0 })), ...relationsIn(text)];
  const last = relations.at(-1);
  const numbers = (last && BARE_NUMBERS.exec(text.slice(last.end))?.[1].match(/\d+/g)) ?? [];
  const bare = numbers.flatMap((number) => nearestTo(own.path, records.named(`ADR-${number}`)) ?? [])
    .map((record) => ({ record, offset: last!.end }));
  return sortedBy([...records.referredToIn(text, own.path), ...bare], ({ offset }) => offset)
    .filter(({ record }) => record !== own)
    .map(({ record, offset }) => {
      const verb = relations.findLast(({ end }) => end <= offset && isOnlyReferences(text.slice(end, offset)));
      return { record, line, kind: verb?.kind ?? "references", isInbound: verb?.isInbound ?? false };
    });
}

/** Whether a verb reaches over `between`: "replaces the queue, as ADR-3 asks" supersedes nothing. */
function isOnlyReferences(between: string): boolean {
  const rest = between.replace(/\[[^\]]*\]?(?:\([^)]*\)?)?|\b(?:ADR|and|in part|partly|partially)\b|\S*\//gi, "");
  return !/\p{L}/u.test(rest);
}

function relationsIn(text: string): { kind: string; isInbound: boolean; end: number }[] {
  return [...text.matchAll(RELATION)].map((match) => ({
    ...DECISIONS.relations[match.slice(1).findIndex(Boolean)],
    end: match.index + match[0].length,
  }));
}

function firstParagraph(lines: ProseLine[]): string {
  return lines.filter(({ line }, i) => line === lines[0].line + i).map(({ text }) => text).join(" ").slice(
    0,
    LONGEST_LINE,
  );
}

/** Inline Markdown as it may be shown, without the quotes of a value in front matter. */
function wording(text: string): string {
  return shieldQuote(plain(text).replace(/^(["'])(.*)\1$/, "$2"));
}

function blanked(text: string): string {
  return text.replace(/[^\n]/g, "");
}
