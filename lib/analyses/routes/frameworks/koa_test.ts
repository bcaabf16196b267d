import { checkRouteNames, checkRoutes as check } from "../../../../tests/support/routes.ts";

const files = {
  "auth.js": `module.exports = (ctx, next) => next();`,
  "boxes.js": `const Router = require("@koa/router");
const auth = require("./auth");
function list() {}
const router = new Router({ prefix: "/boxes" });
router.get("boxes", "/", list);
router.use(auth);
router.del(["/:id", "/old/:id"], list);
module.exports = router;`,
  "app.js": `import Koa from "koa";
import Router from "koa-router";
import mount from "koa-mount";
import boxes from "./boxes.js";
function log() {}
const api = new Router().prefix("/api");
api.use("/v1", boxes.routes(), boxes.allowedMethods());
api.post("/ping", log, () => {});
const inner = new Koa();
inner.use(api.routes());
new Koa().use(log).use(mount("/shop", inner));`,
};

Deno.test("Koa's routers nest with their prefixes, and middleware goes by order", () =>
  check(files, [
    "POST /shop/api/ping (inline) [log]",
    "GET /shop/api/v1/boxes list [log]",
    "DELETE /shop/api/v1/boxes/:id list [log, auth]",
    "DELETE /shop/api/v1/boxes/old/:id list [log, auth]",
  ]));

Deno.test("a Koa route's name stands before its path", () =>
  checkRouteNames({ "auth.js": files["auth.js"], "boxes.js": files["boxes.js"] }, [
    "GET «dynamic»/boxes boxes",
    "DELETE «dynamic»/boxes/:id",
    "DELETE «dynamic»/boxes/old/:id",
  ]));
