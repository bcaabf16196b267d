import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { changeTo, impact } from "./impact/impact.ts";
import { overview } from "./overview.ts";
import { show } from "./show.ts";
import { callers } from "./callers.ts";
import { resolveTarget } from "./targets.ts";

const times = <T>(make: (index: number) => T) => Array.from({ length: 30 }, (_, index) => make(index));

const codebase = await codebaseOf({
  "package.json": JSON.stringify({ bin: Object.fromEntries(times((i) => [`c${i}`, `c${i}.ts`])) }),
  ...Object.fromEntries(times((i) => [`c${i}.ts`, "export {};\n"])),
  "app.ts": [
    'import express from "express";',
    "const app = express();",
    "function open() {}",
    ...times((i) => `function f${i}(box) { open(); box.open(); }\napp.get("/${i}", f${i});\nconst v${i} = [open];`),
  ].join("\n"),
});

/** The lengths of the lists that are shorter or longer than their neighbours by default. */
function lengthsAt(limit?: number): number[] {
  const target = resolveTarget(codebase, "open");
  const { calls, uses, unresolved } = callers(codebase, target, limit);
  const { symbols, routes } = impact(codebase, changeTo(codebase, target), { limit, pages: [] });
  const neighbours = show(codebase, target, { limit }).neighbours["called by"];
  const entries = overview(codebase, limit).entry_points;
  return [calls, uses, unresolved, symbols, routes, neighbours, entries].map(({ items }) => items.length);
}

Deno.test("a limit is the length of every list", () => {
  for (const limit of [1, 25]) assert.deepEqual(lengthsAt(limit), Array(7).fill(limit));
});

Deno.test("without a limit, each list has its usual length", () => {
  assert.deepEqual(lengthsAt(), [12, 5, 5, 10, 20, 4, 6]);
});
