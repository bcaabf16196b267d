import assert from "node:assert/strict";
import { codebaseOf } from "../../../../tests/support/codebase.ts";
import type { FileContents } from "../../../../tests/support/memory_folder.ts";

/** The uses of one kind, as `path:line target`. */
async function usesOfKind(kind: string, files: FileContents): Promise<string[]> {
  const { uses } = await codebaseOf(files);
  return uses.filter((it) => it.kind === kind).map(({ path, line, to }) => `${path}:${line} ${to.id}`).sort();
}

Deno.test("to render a wrapped or lazy component is to render what it wraps", async () => {
  const uses = await usesOfKind("jsx", {
    "parts.tsx": `export default function Hull() {}\nexport function Mast() {}\nexport function Keel() {}`,
    "app.tsx": `import { Keel, Mast } from "./parts";
const A = dynamic(() => import("./parts")), B = lazy(() => import("./parts").then((m) => ({ default: m.Mast })));
const C = styled(Keel).attrs({})\`top: 0\`, D = connect(Mast)(observer(C)), E = tableOf(Mast);
<A />;
<B />;
<D />;
<E />;`,
  });
  assert.deepEqual(uses, [
    "app.tsx:4 app.tsx::A",
    "app.tsx:4 parts.tsx::Hull",
    "app.tsx:5 app.tsx::B",
    "app.tsx:5 parts.tsx::Mast",
    "app.tsx:6 app.tsx::C",
    "app.tsx:6 app.tsx::D",
    "app.tsx:6 parts.tsx::Keel",
    "app.tsx:7 app.tsx::E",
  ]);
});

Deno.test("a Vue component may be registered for all templates, or loaded when it is shown", async () => {
  const uses = await usesOfKind("jsx", {
    "Bell.vue": "<template><p /></template>",
    "main.js": `import Bell from "./Bell.vue";\napp.component("ship-bell", Bell);`,
    "Deck.vue": `<template>\n<ShipBell />\n<late-bell />\n<Bell />\n</template>
<script>export default { components: { LateBell: () => import("./Bell.vue") } };</script>`,
  });
  assert.deepEqual(uses, ["Deck.vue:2 Bell.vue::default", "Deck.vue:3 Bell.vue::default"]);
});

Deno.test("what a Vue component emits reaches the handlers that its parents give it", async () => {
  const uses = await usesOfKind("emit", {
    "Bell.vue": `<template><p @click="$emit('rung-twice')" /></template>
<script>
export default {
  setup(props, { emit }) { emit("cracked"); },
  mounted() { this.$emit("cracked"); },
  created() { this.$root.$emit("cracked"); bus.emit("cracked"); },
};
</script>`,
    "Horn.vue": `<script setup>const emit = defineEmits(["cracked"]);\nemit("cracked");</script>`,
    "Deck.vue":
      `<template><Bell @rungTwice="wake" @cracked.once="mend(1)" /><Horn v-on:cracked="() => wake()" /></template>
<script setup>
import Bell from "./Bell.vue";
import Horn from "./Horn.vue";
function wake() {} function mend() {}
</script>`,
  });
  assert.deepEqual(uses, [
    "Bell.vue:1 Deck.vue::wake",
    "Bell.vue:4 Deck.vue::mend",
    "Bell.vue:5 Deck.vue::mend",
    "Horn.vue:2 Deck.vue::wake",
  ]);
});
