import assert from "node:assert/strict";
import { codebaseOf } from "../../../../tests/support/codebase.ts";
import { checkView } from "../../../../tests/support/graph_cases.ts";
import { accessLines } from "../../../../tests/support/data.ts";
import { SPACE } from "../spaces.ts";

const SCHEMA = `CREATE TABLE IF NOT EXISTS public.boats (
  id serial, "name" text not null, dock_id int, key text,
  PRIMARY KEY (id), KEY by_name (name)
);
create table docks (id int, city text, depth int);`;

function testQuery(behaviour: string, sql: string, expected: string[]): void {
  const files = { "schema.sql": SCHEMA, "app.py": `run("""${sql}""")` };
  Deno.test(behaviour, () => checkView(files, accessLines, expected));
}

testQuery(
  "a column belongs to the table of its alias, or else to the one that has it",
  `SELECT b.name, city
  FROM boats b JOIN docks AS d ON d.id = b.dock_id WHERE depth > %(depth)s`,
  ["1 read boats.name docks.city", "2 read boats boats.dock_id docks docks.depth docks.id"],
);
testQuery(
  "an update writes its table and what it sets",
  "update boats set name = lower(key), dock_id = (select id from docks) where id = $1",
  ["1 read boats.id boats.key docks docks.id", "1 write boats boats.dock_id boats.name"],
);
testQuery(
  "an insert writes its columns and reads its query",
  `INSERT INTO boats (name) SELECT city FROM docks
  ON CONFLICT (id) DO UPDATE SET key = excluded.name`,
  ["1 read docks docks.city", "1 write boats boats.name", "2 read boats.id", "2 write boats.key"],
);
testQuery(
  "the names that a query gives hide tables and columns",
  `with boats as (select count(*) depth from docks order by depth)
  select name from boats`,
  ["1 read docks"],
);
testQuery("a value in double quotes is no column", 'select "name" from boats where key = "id" or key in ("dock_id") ', [
  "1 read boats boats.key boats.name",
]);
testQuery("a sentence is no query", "Select name from boats", []);
testQuery("a message is no query", "delete from boats failed: %s", []);

Deno.test("SQL is read through the holes and joints of each language's strings", () =>
  checkView(
    {
      "schema.sql": SCHEMA,
      "a.go": 'package a\nvar q = "DELETE FROM " +\n `boats WHERE id = ` + id',
      "b.ts": "run(`select ${columns}, city\n from docks ${joins} where id = {{id}}`);",
      "c.rb": "run(<<~SQL)\n  SELECT depth FROM docks WHERE #{test}\nSQL\n",
      "d.php": '<?php run("update boats\\nset name = $name");',
      "E.java": 'class E { String q = "select \\"key\\" " + "from boats"; }',
    },
    accessLines,
    [
      "1 read boats boats.key",
      "3 read boats.id",
      "3 write boats",
      "1 read docks.city",
      "2 read docks docks.id",
      "2 read docks docks.depth",
      "1 write boats boats.name",
    ],
  ));

Deno.test("only what the migrations leave answers to a name", async () => {
  const { answeringTo } = await codebaseOf({
    "migrations/9_start.up.sql": "create table ships (id int, title text, flag text); create table old (id int);",
    "migrations/10_more.up.sql": `alter table ships rename column title to name, drop column flag, add depth int;
      alter table ships rename to boats; drop table if exists old;`,
    "migrations/10_more.down.sql": "create table ships (id int);",
    "migrations/11_last.sql": "-- +goose Up\ncreate table docks (id int);\n-- +goose Down\ndrop table docks;",
  });
  const homes = (space: string, names: string[]) =>
    names.map((it) => answeringTo(space, it).map(({ id }) => id).join());
  assert.deepEqual(homes(SPACE.table, ["ships", "old", "boats", "docks"]), [
    ...["", "", "migrations/10_more.up.sql::boats", "migrations/11_last.sql::docks"],
  ]);
  assert.deepEqual(homes(SPACE.column, ["boats.id", "boats.name", "boats.depth", "boats.title", "boats.flag"]), [
    "migrations/9_start.up.sql::ships.id",
    ...["migrations/10_more.up.sql::ships.name", "migrations/10_more.up.sql::ships.depth", "", ""],
  ]);
});

Deno.test("a table that a string creates is a symbol, and no name of its language", () =>
  checkView({
    "a.go": 'package a\nfunc up() { run(`create table boats (id int)`) }\nfunc f() { run("select id from boats") }',
    "b.go": "package a\nvar all = boats",
  }, ({ uses }) =>
    uses.map(({ from, to }) => `${from?.name} -> ${to.id}`).sort((a, b) => a.length - b.length), [
    "f -> a.go::boats",
    "f -> a.go::boats.id",
  ]));

Deno.test("a query for ClickHouse does not mean the table of its name in the main database", () =>
  checkView(
    {
      "events.sql": "create table visits (day Date) engine = MergeTree",
      "schema.sql": "create table visits (at date)",
      "app.py": 'run("select at, day from visits where id = {id:UUID}")\nrun("select at, day from visits")',
    },
    accessLines,
    ["1 read visits visits.day", "2 read visits visits.at"],
  ));
