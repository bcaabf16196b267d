import { checkRoutes as check } from "../../../../tests/support/routes.ts";

const HANDLER = "export default defineEventHandler(() => {});";

Deno.test("Nuxt's files name the path and method, and its middleware guards them all", () =>
  check({
    "package.json": `{"name": "shop", "dependencies": {"nuxt": "4"}}`,
    "nuxt.config.ts": `export default defineNuxtConfig({ app: { baseURL: "/shop/" } });`,
    "server/middleware/auth.ts": HANDLER,
    "server/api/(admin)/boxes/index.post.ts": `export default defineAdminHandler(async () => {});`,
    "server/api/boxes/[id].ts": `export default defineEventHandler({ onRequest: [owner], handler() {} });`,
    "server/routes/feed.xml.get.prod.ts": HANDLER,
    "server/utils/db.ts": HANDLER,
  }, [
    "POST /shop/api/boxes api/(admin)/boxes/index.post [middleware/auth, defineAdminHandler]",
    "ANY /shop/api/boxes/[id] api/boxes/[id] [middleware/auth, owner]",
    "GET /shop/feed.xml routes/feed.xml.get.prod [middleware/auth]",
  ]));

Deno.test("a server/api folder gives no routes without Nuxt", () =>
  check({ "package.json": `{"name": "shop"}`, "server/api/boxes.ts": HANDLER }, []));
