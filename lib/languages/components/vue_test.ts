import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";

const NEIGHBOURS = {
  "boat.ts": `import { type Ref, ref } from "vue";
export interface Boat { hull: string; sails: Sail[] }
export interface Sail { area: number }
export function useFleet() { const fleet = ref<Boat[]>([]); function launch() {} return { fleet, launch }; }
export function useFlagship(): Ref<Boat> { return load(); }`,
  "Dock.vue":
    `<script setup lang="ts">interface Berth { maxDraft: number; name: string } defineProps<Berth>();</script>`,
};

/** Checks what the lines of a component that end in `//` or `<!---->` refer to. */
function check(name: string, source: string, expected: string[]) {
  Deno.test(name, async () => {
    const { callsIn, usesIn, problems } = await codebaseOf({ ...NEIGHBOURS, "App.vue": source });
    const lines = source.split("\n");
    const references = [...callsIn("App.vue").map((call) => ({ ...call, kind: "call" })), ...usesIn("App.vue")]
      .filter(({ line }) => /(?:\/\/|<!---->)$/.test(lines[line - 1]))
      .map(({ line, kind, to }) => `${line} ${kind} ${to.name === "default" ? to.path : to.name}`);
    assert.deepEqual(references.sort(), expected.toSorted());
    assert.deepEqual(problems, []);
  });
}

check(
  "A template sees what setup returns, with its references unwrapped",
  `<template>
  <p v-for="(boat, i) in fleet" @click="launch">{{ boat.hull }} <!---->
    <b v-for="{ area } in boat.sails" :title="flagship.hull" /> <!---->
  </p>
  <p>{{ boat.hull }} {{ kept() }} {{ spare.area }}</p> <!---->
</template>
<script lang="ts">
import { defineComponent, reactive, toRefs } from "vue";
import { type Sail, useFlagship, useFleet } from "./boat";
export default defineComponent({
  setup() {
    function kept() {}
    const state = reactive({ spare: {} as Sail });
    return { ...useFleet(), ...toRefs(state), flagship: useFlagship() };
  },
});
</script>`,
  ["2 callback launch", "2 read hull", "3 read area", "3 read hull", "3 read sails", "5 read area"],
);

check(
  "The options of a component are members of this, and its properties have their types",
  `<template>
  <quay-side :a="boat.hull" /> <Slip /> <Dock /> <!---->
  <i>{{ mainsail.area }}</i> <!---->
  <i v-pre>{{ moor() }}</i> <!---->
</template>
<script lang="ts">
import type { Boat, Sail } from "./boat";
import Dock from "./Dock.vue";
export default {
  components: { QuaySide: Dock },
  props: { boat: { type: Object as PropType<Boat> }, spares: Array as () => Sail[] },
  setup(props) { props.spares[0].area; }, //
  computed: { mainsail() { return this.boat.sails[0]; } }, //
  watch: { boat: { handler() { this.moor(); } } }, //
  mounted() { this.moor(); }, //
  methods: { moor() {} },
};
</script>`,
  [
    "2 jsx Dock.vue",
    "2 read hull",
    "3 callback mainsail",
    "3 read area",
    "12 read area",
    "13 read sails",
    "14 call moor",
    "15 call moor",
  ],
);

check(
  "The template of a setup script sees its properties, and a loop's names only inside the loop",
  `<script setup lang="ts">
import type { Boat } from "./boat";
defineProps<Boat>();
function sail() {}
</script>
<template>
  <p v-for="sail in sails">{{ sail.area }}</p> <!---->
  <input @blur="sail" :hull> <!---->
</template>`,
  ["7 read area", "7 read sails", "8 callback sail", "8 read hull"],
);

Deno.test("What a plugin declares for all components and for Nuxt's context is linked", async () => {
  const { usesIn } = await codebaseOf({
    "package.json": `{ "dependencies": { "nuxt": "3" } }`,
    "plugins/tide.ts": `export interface Tide { height: number }
declare module "vue" { interface ComponentCustomProperties { $tide: Tide } }
declare module "#app" { interface NuxtApp { $ebb: Tide } }
declare module "other" { interface NuxtApp { $flood: Tide } }`,
    "App.vue": `<template>{{ $tide.height }} {{ $ebb }}</template>
<script setup>useNuxtApp().$ebb.height;\nuseNuxtApp().$flood;</script>`,
  });
  const used = usesIn("App.vue").map(({ line, to }) => `${line} ${to.name}`);
  assert.deepEqual(used.sort(), ["1 $tide", "1 height", "2 $ebb", "2 height"]);
});

check(
  "A spread from outside hides none of a component's own members",
  `<template>{{ boat.hull }}</template> <!---->
<script lang="ts">
import { mapState } from "vuex";
import type { Boat } from "./boat";
export default { data: () => ({ boat: {} as Boat }), computed: { ...mapState(["crew"]) } };
</script>`,
  ["1 read hull"],
);

check(
  "An attribute sets the property that its component declares",
  `<script setup>import Dock from "./Dock.vue";</script>
<template><Dock
  :max-draft="2" name="east" size="3" /><input name="x"> <!---->
</template>`,
  ["3 write maxDraft", "3 write name"],
);

check(
  "To read a state is not to use the constant that it started with",
  `<script setup lang="ts">
enum Tide { Ebb }
const DEPTH = 3, depth = ref(DEPTH), state = reactive({ tide: Tide.Ebb });
</script>
<template>{{ depth.value }} {{ state.tide }}</template> <!---->`,
  ["5 value depth", "5 value state"],
);
