import { checkRoutes as check } from "../../../../tests/support/routes.ts";

Deno.test("SvelteKit's hooks guard everything, and its layouts only the pages that stay inside them", () =>
  check({
    "package.json": `{"name": "shop", "devDependencies": {"@sveltejs/kit": "2"}}`,
    "svelte.config.js": `const config = { kit: { paths: { base: "/shop" } } };\nexport default config;`,
    "src/hooks.server.ts": `import { sequence } from "@sveltejs/kit/hooks";
function session() {}
function log() {}
export const handle = sequence(log, session);`,
    "src/routes/(app)/+layout.server.ts": `export function load() {}`,
    "src/routes/(app)/boxes/[id]/+page.server.ts": `export const load = async () => {};
export const actions = { default: async () => {}, async seal() {} } satisfies Actions;`,
    "src/routes/(app)/about/+page@.svelte": `<h1>About</h1>`,
    "src/routes/(app)/[x+2e]well-known/+server.ts": `export function GET() {}\nexport function fallback() {}`,
  }, [
    "ANY /shop/.well-known fallback [log, session]",
    "GET /shop/.well-known GET [log, session]",
    "GET /shop/about +page@.svelte [log, session]",
    "GET /shop/boxes/[id] load [log, session, (app)/+layout.server]",
    "POST /shop/boxes/[id] actions.default [log, session]",
    "POST /shop/boxes/[id]?/seal actions.seal [log, session]",
  ]));
