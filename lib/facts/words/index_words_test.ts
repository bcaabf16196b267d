import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import type { Graph } from "../../link/graph.ts";

const placesOf = (graph: Graph, word: string) =>
  graph.wordsNamed(word).map(({ path, line, sort, form }) => `${path}:${line} ${sort} ${form}`);

Deno.test("a word is indexed with what it stands in, unless the linker has it", async () => {
  const graph = await codebaseOf({
    "app.py":
      'def due_date():\n    """Gives the due_date."""\n    # Job.due_date\n    return get("due_date", due_date())\n',
    "page.html": "<p>\n{{ job.due_date }}</p>\n",
    "View.vue": '<template>\n  <b onclick="due_date()" />\n</template>\n<script>\nexport default {};\n</script>\n',
  });
  assert.deepEqual(placesOf(graph, "due_date"), [
    "View.vue:2 unparsed call",
    "app.py:2 comment phrase",
    "app.py:3 comment member",
    "app.py:4 string quoted",
    "page.html:2 text member",
  ]);
});

Deno.test("lookups, hyphenated names and suffixes are words too", async () => {
  const graph = await codebaseOf({
    "jobs.py": "def late(jobs):\n    return jobs.filter(owner__time_zone=1)\n",
    "page.ejs": "<date-picker>\n<%= job.late? %> 调用time_zone方法\n",
  });
  assert.deepEqual(placesOf(graph, "time_zone"), ["jobs.py:2 code member", "page.ejs:2 text alone"]);
  assert.deepEqual(placesOf(graph, "date-picker"), ["page.ejs:1 text call"]);
  assert.deepEqual(placesOf(graph, "late?"), ["page.ejs:2 text member"]);
});

Deno.test("a plain word in prose is no name", async () => {
  const graph = await codebaseOf({ "README.md": "You can open it.\nCall `open` first.\n", "a.ts": "// We open it.\n" });
  assert.deepEqual(placesOf(graph, "open"), ["README.md:2 text quoted"]);
});

Deno.test("the middle of a large file is indexed", async () => {
  const filler = "export {};\n".repeat(600);
  const graph = await codebaseOf({ "big.ts": `${filler}openBox();\n${filler}` }, 100);
  assert.deepEqual(placesOf(graph, "openBox"), ["big.ts:601 unparsed call"]);
});

Deno.test("a secret is not indexed", async () => {
  const token = ["ghp", "R7kQ2mX9vL4pT8wZ3nB6cJ1yH5dF0sGaEuVi"].join("_");
  const graph = await codebaseOf({ "deploy.yml": `token: ${token}\n` });
  assert.deepEqual([placesOf(graph, "token").length, placesOf(graph, token)], [1, []]);
});
