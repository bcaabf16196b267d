/** Lines that the text of several commands shares. */

import type { Problem } from "../lib/base/cite.ts";
import { sumBy } from "../lib/base/collections.ts";
import { sortedBy } from "../lib/base/order.ts";
import { counted } from "../lib/base/text.ts";
import type { Fault } from "../lib/features/kb/verify/types.ts";
import { CONFIG_PATH, type ConfigEffects } from "../lib/files/config/types.ts";

const MOST_LISTED = 5;
const MOST_ON_A_LINE = 3;

/** A count and the first few items; nothing when there are none. */
export function listing(title: string, items: string[]): string[] {
  if (items.length === 0) return [];
  const rest = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more (--json lists all)`] : [];
  return [`${title}: ${items.length}`, ...[...items.slice(0, MOST_LISTED), ...rest].map((item) => `  ${item}`)];
}

/** A count, and a line for each cause with its first few paths; nothing when there are none. */
export function listingByCause(title: string, problems: Problem[]): string[] {
  const lines = [...Map.groupBy(problems, ({ reason }) => reason)].map(([reason, group]) => {
    const rest = group.length > MOST_ON_A_LINE ? ` and ${group.length - MOST_ON_A_LINE} more (--json lists all)` : "";
    return `  ${reason}: ${group.slice(0, MOST_ON_A_LINE).map(({ path }) => path).join(", ")}${rest}`;
  });
  return lines.length === 0 ? [] : [`${title}: ${problems.length}`, ...lines];
}

/** What each entry of `plumb.json` did, so that one which hides much, or matches nothing, is seen. */
export function configLines(config: ConfigEffects | undefined): string[] {
  if (!config) return [];
  const { exclude, module_roots, extensions } = config;
  const group = (title: string, total: string, items: string[]) =>
    items.length === 0 ? [] : [`${title} ${CONFIG_PATH}: ${total}`, ...listing(title, items).slice(1)];
  const files = (count: number) => counted(count, "file"), folders = (count: number) => counted(count, "folder");
  return [
    ...group(
      "Excluded by",
      files(sumBy(exclude, (it) => it.files)),
      sortedBy(exclude, (it) => -it.files).map((it) => `${it.pattern}: ${files(it.files)}`),
    ),
    ...group(
      "Module roots from",
      folders(sumBy(module_roots, (it) => it.folders.length)),
      module_roots.map((it) => `${it.pattern}: ${folders(it.folders.length)}`),
    ),
    ...group(
      "Languages from",
      files(sumBy(extensions, (it) => it.files)),
      sortedBy(extensions, (it) => -it.files).map((it) => `${it.extension}: ${files(it.files)} as ${it.language}`),
    ),
  ];
}

/** `path:line: reason`. */
export function problemLine({ path, line, reason }: Problem): string {
  return `${path}${line === undefined ? "" : `:${line}`}: ${reason}`;
}

/** A fault as compilers print them, so that editors and terminals can jump to it. */
export function faultLine(knowledgeBase: string, { page, line, kind, message }: Fault): string {
  return problemLine({ path: `${knowledgeBase}/${page}`, line, reason: `${kind}: ${message}` });
}
