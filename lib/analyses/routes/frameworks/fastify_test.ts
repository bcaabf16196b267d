import { checkRoutes as check } from "../../../../tests/support/routes.ts";

Deno.test("Fastify scopes a plugin's prefix and hooks, unless it is wrapped, and loads folders", () =>
  check({
    "app.ts": `import Fastify from "fastify";
import autoload from "@fastify/autoload";
import fp from "fastify-plugin";
import { join } from "node:path";
import { auth, limit, log } from "guards";
const app = Fastify();
app.register(fp(async (app) => { app.addHook("onRequest", log); }));
app.register(async (api) => {
  api.addHook("preHandler", auth);
  api.route({ method: "PUT", url: "/x", preHandler: [limit], handler() {} });
}, { prefix: "/api" });
app.register(autoload, { dir: join(__dirname, "routes") });`,
    "routes/boxes/index.ts": `export default async function (app) { app.get("/", {}, async () => {}); }`,
  }, ["PUT /api/x (inline) [log, auth, limit]", "GET /boxes (inline) [log]"]));
