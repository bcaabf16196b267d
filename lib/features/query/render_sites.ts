/** The answers of `callers` and `callees` as text. A site leaves out what it shares with the one above it. */

import { counted } from "../../base/text.ts";
import type { CallersAnswer, Limited, Site, SitesAnswer } from "./answers.ts";
import { listing, placed } from "./render.ts";

type Listed<Item> = Limited<Item> & { files: number };

const UNPROVEN_RUNNERS = new Set(["language", "outside base", "holder of the object", "decorator", "public API"]);

export function renderCallees({ target, calls, uses, unresolved }: SitesAnswer): string[] {
  const lineOf = (site: Site) => `${placed(site.id, site.cite)} ${notesOn(site)}`;
  return [
    ...calls.total === 0 ? [`No resolved call in ${target}`] : listing(`Calls in ${target}`, calls, lineOf),
    ...listing("Other uses", uses, lineOf),
    ...unresolved.total === 0
      ? ["Unresolved calls: 0"]
      : listing("Unresolved calls", unresolved, ({ name, cite }) => `${cite} ${name}`),
  ];
}

export function renderCallers({ target, calls, uses, imports, possible, run_by, searched }: CallersAnswer): string[] {
  const resolved = [
    ...byFile(`Calls of ${target}`, calls, notesOn),
    ...byFile(calls.total > 0 ? "Other uses" : `Uses of ${target}`, uses, notesOn),
    ...imports ? byFile(calls.total + uses.total > 0 ? "Other imports" : `Imports of ${target}`, imports) : [],
  ];
  const isUnnamed = resolved.length + possible.total === 0;
  return [
    ...resolved.length > 0 ? resolved : [isUnnamed ? `Nothing names ${target}` : `No resolved reference to ${target}`],
    ...run_by?.map(({ kind, name, cite }) =>
      `${UNPROVEN_RUNNERS.has(kind) ? "May be run" : "Run"} by ${kind}: ${name}${cite ? ` (${cite})` : ""}`
    ) ?? [],
    ...byFile("Possible, by name only", possible, ({ reason }) => `[${reason}]`),
    ...possible.total === 0 && !isUnnamed ? ["Possible, by name only: 0"] : [],
    ...searched ? searchLines(searched) : [],
  ];
}

function notesOn({ kind, via, confidence }: Site): string {
  const notes = [...kind === "call" ? [] : [kind], confidence].join(", ");
  return `[${notes}]${via ? ` → ${via.slice(via.indexOf("::") + 2)}` : ""}`;
}

function byFile<Item extends { id?: string; cite: string; source: string }>(
  title: string,
  { total, files, items }: Listed<Item>,
  notesOf?: (item: Item) => string,
): string[] {
  if (total === 0) return [];
  const groups = Map.groupBy(items, ({ cite }) => cite.slice(0, cite.lastIndexOf("#L")));
  const lines = [...groups].flatMap(([path, sites]) => {
    const labels = sites.map((site) => {
      const within = placed(site.id ?? path, site.cite).slice(site.cite.length);
      return notesOf ? `${within} ${notesOf(site)}` : within;
    });
    return sites.map(({ cite, source }, index) => {
      const place = index === 0 ? cite : `  ${cite.slice(cite.lastIndexOf("L"))}`;
      return `  ${place}${labels[index] === labels[index - 1] ? "" : labels[index]} | ${source}`;
    });
  });
  const unseen = files > groups.size ? `, ${counted(files - groups.size, "other file")} among them` : "";
  const rest = total > items.length ? [`  … ${total - items.length} more${unseen} (raise --limit)`] : [];
  return [`${title} (${total}):`, ...lines, ...rest];
}

function searchLines({ files, unread }: NonNullable<CallersAnswer["searched"]>): string[] {
  const byReason = [...Map.groupBy(unread.items, ({ reason }) => reason)]
    .map(([reason, paths]) => `${paths.map(({ path }) => path).join(", ")} (${reason})`);
  const rest = unread.total > unread.items.length ? [`${unread.total - unread.items.length} more (raise --limit)`] : [];
  return [
    `Searched the code, strings and text of ${counted(files, "file")}. A name that is built at run time is not seen.`,
    ...unread.total > 0 ? [`Not read: ${[...byReason, ...rest].join("; ")}`] : [],
  ];
}
