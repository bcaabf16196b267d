/** Checks the frontmatter of a page. */

import { byCodePoint } from "../../../base/order.ts";
import type { Tree } from "../../../text/data/tree.ts";
import type { Enclosed } from "../../../text/markdown/frontmatter.ts";
import type { PageType } from "../page.ts";
import type { Report } from "./types.ts";
import { parseYaml } from "./yaml_tree.ts";

/** A page that `related` or `depends_on` names. */
export interface Edge {
  id: string;
  line: number;
}

const TYPES: readonly string[] = ["module", "domain", "api", "guide", "index"] satisfies PageType[];
const REQUIRED = ["type", "id", "title", "description"];
const LISTS = ["source_roots", "covers", "public_exports", "depends_on", "related"];

/** Reports what is wrong with the frontmatter of the page `id`, and returns its edges. */
export function checkFrontmatter(id: string, block: Enclosed | undefined, report: Report): Edge[] {
  const fault = (line: number, message: string) => report(line, "frontmatter", message);
  if (!block?.isClosed) {
    fault(1, block ? "The frontmatter is not closed with ---" : "The page has no frontmatter");
    return [];
  }
  const documents = parseYaml(block, report);
  if (!documents) return [];
  const fields = new Map(documents[0]?.entries);
  const lineOf = (key: string) => fields.get(key)?.cite.start ?? block.line;

  for (const key of REQUIRED) {
    if (!fields.get(key)?.text?.trim()) fault(lineOf(key), `The frontmatter has no "${key}"`);
  }
  const type = fields.get("type")?.text, declaredId = fields.get("id")?.text;
  if (type && !TYPES.includes(type)) fault(lineOf("type"), `Type "${type}" is not one of ${TYPES.join(", ")}`);
  if (declaredId && declaredId !== id) fault(lineOf("id"), `Id "${declaredId}" is not the page's path, "${id}"`);
  if (fields.has("depends_on") && type !== "module") {
    fault(lineOf("depends_on"), `"depends_on" is for module pages only`);
  }

  return LISTS.flatMap((key) => {
    const items = itemsOf(fields.get(key));
    if (!items) fault(lineOf(key), `"${key}" is not a list of strings`);
    else if (items.some(({ id }, i) => i > 0 && byCodePoint(items[i - 1].id, id) >= 0)) {
      fault(lineOf(key), `"${key}" is not sorted, or repeats an item`);
    }
    if (key === "depends_on") return items?.filter(({ id }) => !id.includes(":")) ?? [];
    return key === "related" ? items ?? [] : [];
  });
}

function itemsOf(field: Tree | undefined): Edge[] | undefined {
  if (!field?.content) return [];
  if (!Array.isArray(field.content) || field.items.some(({ text }) => text === undefined)) return undefined;
  return field.items.map(({ text, cite }) => ({ id: text!, line: cite.start }));
}
