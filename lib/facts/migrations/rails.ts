/** Rails' `schema.rb`, which sums up its migrations. */

import { lastName } from "../../languages/expr.ts";
import type { CodeFacts } from "../../languages/facts.ts";
import { SchemaFacts } from "../../languages/schema.ts";
import { callsInBlock, declaredBy, textsOf } from "./blocks.ts";

const NO_COLUMN = /^index$|_constraint$/;

export function readRailsSchema(code: CodeFacts): void {
  const schema = new SchemaFacts(code);
  for (const call of code.calls.filter(({ callee }) => lastName(callee) === "create_table")) {
    const [table] = textsOf(call.args[0]), options = new Map(call.named);
    if (table === undefined) continue;
    schema.createTable(declaredBy(call, table));
    if (options.get("id")?.is !== "literal" && !options.has("primary_key")) {
      schema.addColumn(table, { name: "id", signature: "id", start: call.start, end: call.start });
    }
    for (const column of callsInBlock(call, code).filter(({ callee }) => !NO_COLUMN.test(lastName(callee)!))) {
      for (const name of textsOf(column.args[0])) schema.addColumn(table, declaredBy(column, name));
    }
  }
}
