import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { symbolLines } from "../../../tests/support/graph.ts";

const NEIGHBOURS = {
  "package.json": "{}",
  "src/lib/util.ts": "export function format() {}",
  "src/MyCard.vue": "<template><p /></template>",
  "src/Card.svelte": "<p>text</p>",
};

/** Checks the calls and uses of one component, as `line kind target`. */
function check(name: string, path: string, source: string, expected: string[]) {
  Deno.test(name, async () => {
    for (const saved of [source, `\uFEFF${source.replaceAll("\n", "\r\n")}`]) {
      const { calls, uses, problems } = await codebaseOf({ ...NEIGHBOURS, [path]: saved });
      const references = [
        ...calls.map((call) => ({ ...call, kind: "call" })),
        ...uses.filter(({ kind }) => kind !== "import"),
      ].sort((a, b) => a.line - b.line);
      assert.deepEqual(references.map(({ line, kind, to }) => `${line} ${kind} ${to.id}`), expected);
      assert.deepEqual(problems, []);
    }
  });
}

check(
  "A Vue template uses what its setup script declares",
  "src/App.vue",
  `<template>
  <my-card @click="save" />
  <p>😀 {{ format(1) }}</p>
  <!-- <MyCard :a="reset()" /> -->
</template>
<script setup lang="ts" generic="T extends Array<string>">
import MyCard from "./MyCard.vue";
import { format } from "./lib/util";
function save() {}
function reset() { save() }
</script>`,
  [
    "2 jsx src/MyCard.vue::default",
    "2 callback src/App.vue::save",
    "3 call src/lib/util.ts::format",
    "10 call src/App.vue::save",
  ],
);

check(
  "The names of Vue's loops and slots hide the script's",
  "src/App.vue",
  `<script setup>
function a() {} function b() {} function all() {}
</script>
<template>
  <p v-for="a in all()" #row="{ b }">{{ a() }} {{ b() }}</p>
</template>`,
  ["5 call src/App.vue::all"],
);

check(
  "Without setup, a Vue template sees the instance and not the script",
  "src/App.vue",
  `<template>{{ format() }} {{ hidden() }}</template>
<script>
import { format } from "./lib/util";
function hidden() {}
export default { methods: { format() {} } };
</script>`,
  ["1 call src/App.vue::default.format"],
);

check(
  "Svelte markup uses what its scripts declare",
  "src/App.svelte",
  `<script lang="ts">
  import Card from "./Card.svelte";
  import { format } from "$lib/util";
  function save() {} function row() {} function focus() {}
</script>
<svelte:head><script>save()</script></svelte:head>
{#each format() as row}
  <Card onclick={() => { save(); row(); }} />
{/each}
<input use:focus />
<style>p { color: format() }</style>`,
  [
    "7 call src/lib/util.ts::format",
    "8 call src/App.svelte::save",
    "8 jsx src/Card.svelte::default",
    "10 callback src/App.svelte::focus",
  ],
);

Deno.test("A Svelte file exports its component and what its module script does, but not its properties", async () => {
  const source = "<script module>export const a = 1;</script>\n<script>export let b;</script>\n<p>{b}</p>\n";
  const codebase = await codebaseOf({ "Card.svelte": source });
  assert.deepEqual(codebase.codeOf("Card.svelte").exports.map(({ name }) => name), ["a", "default"]);
  assert(symbolLines(codebase).includes("class Card.svelte::default 1-3"));
});

Deno.test("A syntax error in a component's script is reported at its line", async () => {
  const { problems, symbols } = await codebaseOf({
    "A.vue": "<template />\n<script>\nfunction a() {}\nlet = = ;\n</script>",
  });
  assert.deepEqual(problems.map(({ line }) => line), [4]);
  assert(symbols.some(({ name }) => name === "a"));
});
