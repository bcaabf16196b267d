import { checkGraph, type GraphCase } from "../../../tests/support/graph_cases.ts";

const NUXT = { "package.json": "{}", "nuxt.config.ts": "export default defineNuxtConfig({});" };
const EMPTY = "<template><p /></template>";

const CASES: Record<string, GraphCase> = {
  "reads the aliases of each package's own bundler": {
    files: {
      "a/package.json": `{ "dependencies": { "ky": "1" } }`,
      "a/vite.config.ts": `const at = (path) => resolve(__dirname, path);
export default defineConfig(() => ({ resolve: { alias: [{ find: "ui", replacement: at("src/ui") }] } }));`,
      "a/vitest.config.ts":
        `export default { test: { alias: { ky: new URL("./fake.ts", import.meta.url).pathname } } };`,
      "a/fake.ts": "",
      "a/src/ui/knob.ts": "",
      "a/src/main.ts": `import "ui/knob";\nimport "ky";\nimport "uix/knob";`,
      "b/package.json": "{}",
      "b/build/webpack.base.js":
        `module.exports = { resolve: { alias: { env$: path.join(__dirname, "..", "prod.js") } } };`,
      "b/vue.config.js": `module.exports = { chainWebpack(c) { c.resolve.alias.set("@x", "./x").set("@y", "./y"); } };`,
      "b/rollup.config.mjs": `export default { plugins: [alias({ entries: { z: "./y" } })] };`,
      "b/prod.js": "",
      "b/y/index.js": "",
      "b/main.js": `import "env";\nimport "env/prod";\nimport "ui/knob";\nimport "@y";\nimport "z";`,
    },
    imports: [
      "a/src/main.ts -> a/src/ui/knob.ts",
      ...["prod.js", "y/index.js", "y/index.js"].map((it) => `b/main.js -> b/${it}`),
    ],
  },
  "finds Nuxt's sources, and what it imports on each side": {
    files: {
      ...NUXT,
      "nuxt.config.ts": `export default defineNuxtConfig({ srcDir: "web/", imports: { dirs: ["more"] } });`,
      "web/composables/use-tide.ts": "export default function () {}",
      "web/composables/deep/hidden.ts": "export function hidden() {}",
      "web/more/knots.ts": "export function knots() {}",
      "web/main.ts":
        `import { knots } from "#imports";\nimport "~~/shared/utils/wind";\nuseTide(); knots(); hidden(); pool();`,
      "server/utils/db/pool.ts": "export function pool() {}",
      "server/api/a.ts": "pool(); wind(); useTide();",
      "shared/utils/wind.ts": "export function wind() {}",
    },
    imports: [
      "server/api/a.ts -> server/utils/db/pool.ts",
      "server/api/a.ts -> shared/utils/wind.ts",
      "web/main.ts -> shared/utils/wind.ts",
      "web/main.ts -> web/composables/use-tide.ts",
      "web/main.ts -> web/more/knots.ts",
    ],
  },
  "names Nuxt's components after their folders, for templates only": {
    files: {
      ...NUXT,
      "app/components/Map.vue": EMPTY,
      "app/components/global/Buoy.client.vue": EMPTY,
      "app/components/port/crane/CraneArm.vue": EMPTY,
      "app/components/port/index.vue": EMPTY,
      "app/app.vue": `<script setup>new Map();</script>
<template>\n<port-crane-arm />\n<CraneArm />\n<LazyBuoy />\n<Port />\n</template>`,
    },
    imports: ["port/crane/CraneArm.vue", "global/Buoy.client.vue", "port/index.vue"]
      .map((to) => `app/app.vue -> app/components/${to}`),
    unresolved: [],
  },
  "follows workers and patterns": {
    files: {
      "main.js": `new SharedWorker(new URL("work/a.js", import.meta.url));
new URL("./work/b.ts", import.meta.url);
import.meta.glob(["./work/*", "!**/a.js"]);
require.context("./work", true, /\\.(mjs|tsx?)$/);
require.context("./work", true, /a|b/);
import(\`./work/\${name}.js\`);`,
      "work/a.js": "",
      "work/b.ts": "",
      "work/deep/c.mjs": "",
    },
    imports: ["a.js", "b.ts", "b.ts", "deep/c.mjs", "a.js"].map((to) => `main.js -> work/${to}`),
  },
};

for (const [name, graphCase] of Object.entries(CASES)) Deno.test(`JavaScript ${name}`, () => checkGraph(graphCase));
