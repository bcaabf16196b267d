/** Lines that the text of several commands shares. */

import type { Problem } from "../lib/base/cite.ts";
import type { Fault } from "../lib/kb/verify/types.ts";

const MOST_LISTED = 5;

/** A count and the first few items; nothing when there are none. */
export function listing(title: string, items: string[]): string[] {
  if (items.length === 0) return [];
  const rest = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more (--json lists all)`] : [];
  return [`${title}: ${items.length}`, ...[...items.slice(0, MOST_LISTED), ...rest].map((item) => `  ${item}`)];
}

/** `path:line: reason`. */
export function problemLine({ path, line, reason }: Problem): string {
  return `${path}${line === undefined ? "" : `:${line}`}: ${reason}`;
}

/** A fault as compilers print them, so that editors and terminals can jump to it. */
export function faultLine(knowledgeBase: string, { page, line, kind, message }: Fault): string {
  return problemLine({ path: `${knowledgeBase}/${page}`, line, reason: `${kind}: ${message}` });
}
