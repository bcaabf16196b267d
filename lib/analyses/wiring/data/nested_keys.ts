/** The fields that the keys of an object name, where a query is written as one: `{ where: { dock: { city } } }`. */

import type { Expr } from "../../../languages/expr.ts";
import type { LinkedSymbol } from "../../../link/units.ts";
import { instanceOf } from "../../../link/values.ts";
import type { Wiring } from "../wiring.ts";
import type { Access } from "./orm.ts";
import { type Passage, spotOf, stringsIn } from "./queries.ts";

/** The keys under which fields are given values, those under which they are only looked at, and those that list them. */
const WRITING = /^(?:data|create|update|createMany|updateMany|upsert|connectOrCreate)$/;
const READING = /^(?:where|select|include|omit|order(?:By)?|relations|cursor|having|connect|_\w+)$/;
const LISTING = /^(?:by|distinct|select|relations)$/;
const DEEPEST_ARGUMENT = 16;

/** Follows the keys of an argument through filters and relations. */
export function useNestedKeys(
  kind: Access,
  model: LinkedSymbol,
  given: Expr,
  around: Passage,
  file: Wiring,
  depth = 0,
): void {
  const { expr, site } = file.origins.follow(given, around);
  if (site.unit !== file.unit || depth > DEEPEST_ARGUMENT) return;
  // An object that a variable holds is written somewhere in its function.
  const { start, end } = expr === given ? around : file.unit.symbolAt(site.within) ?? { start: 1, end: around.end };
  const passage = { ...around, start, end };
  const fieldNamed = (name: string) => file.evaluator.members.findInherited(instanceOf(model), name)?.group[0];
  const descend = (kind: Access, model: LinkedSymbol, inner: Expr) =>
    useNestedKeys(kind, model, inner, passage, file, depth + 1);

  for (const item of expr.is === "list" ? expr.items : expr.is === "either" ? expr.options : []) {
    descend(kind, model, item);
  }
  for (const [key, value] of expr.is === "record" ? expr.fields : []) {
    const field = fieldNamed(key), isShorthand = value.is === "name" && value.name === key;
    const spot = isShorthand ? { ...passage, line: value.line } : spotOf(key, passage, file);
    passage.start = spot.line;
    if (field) {
      file.use(kind, spot, field);
      const related = file.typeHeldBy(field);
      if (related) descend("read", related, value);
      continue;
    }
    const listed = LISTING.test(key) ? stringsIn(value).flatMap((name) => fieldNamed(name) ?? []) : [];
    for (const it of listed) file.use("read", spotOf(it.name, passage, file), it);
    descend(WRITING.test(key) ? "write" : READING.test(key) ? "read" : kind, model, value);
  }
}
