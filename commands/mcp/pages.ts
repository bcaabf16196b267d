/** Keeps an answer within what clients pass on to a model whole. */

import { clip, counted } from "../../lib/base/text.ts";

export const LONGEST_ANSWER = 40_000;
/** Leaves room for the line that ends a page. */
const PAGE_SIZE = LONGEST_ANSWER - 200;

/** One page of an answer, from 1. Without `page`, the answer is cut where its first page would end. */
export function pageOf(lines: readonly string[], page?: number): string {
  const pages = paginate(lines), number = page ?? 1;
  if (number > pages.length) return `There is no page ${number}: this answer has ${counted(pages.length, "page")}.`;
  const shown = pages[number - 1];
  if (pages.length === 1) return shown.join("\n");
  const next = number < pages.length ? `; for more, ask the same with page: ${number + 1}` : "";
  const footer = page === undefined
    ? `… ${counted(lines.length - shown.length, "more line")}, left out for length`
    : `Page ${number} of ${pages.length}${next}`;
  return [...shown, footer].join("\n");
}

function paginate(lines: readonly string[]): string[][] {
  const pages: string[][] = [[]];
  let room = PAGE_SIZE;
  for (const line of lines.map((whole) => clip(whole, PAGE_SIZE - 1))) {
    if (line.length >= room) {
      pages.push([]);
      room = PAGE_SIZE;
    }
    pages.at(-1)!.push(line);
    room -= line.length + 1;
  }
  return pages;
}
