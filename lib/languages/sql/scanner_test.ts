import assert from "node:assert/strict";
import * as fc from "fast-check";
import { scan } from "./scanner.ts";

const PIECES =
  `select from join on where with recursive as union insert into values update set delete using truncate create
  alter drop rename add change column table view to if key boats b.id "name" ( ) ( ) , ; = ' $1 $$ {{x}} -- /*`
    .split(/\s+/).concat("\n");

Deno.test("any run of SQL's words is read, and is cited within its lines", () => {
  const sources = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((pieces) => pieces.join(" "));
  const starts = fc.constantFrom(
    "",
    "with",
    "insert into",
    "update",
    "create table",
    "alter table boats",
    "drop table",
  );
  fc.assert(
    fc.property(starts, sources, (start, rest) => {
      const { definitions, namedUses = [] } = scan("a.sql", `${start} ${rest}`), last = rest.split("\n").length;
      for (const { start, end } of definitions) assert.ok(1 <= start && start <= end && end <= last);
      for (const { line } of namedUses) assert.ok(1 <= line && line <= last);
    }),
    { seed: 1, numRuns: 5000 },
  );
});

Deno.test("SQL survives deep nesting", () => {
  const { definitions } = scan("a.sql", `select ${"(select ".repeat(5000)}; create table boats (id int)`);
  assert.deepEqual(definitions.map(({ name }) => name), ["boats", "id"]);
});
