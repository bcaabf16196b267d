import { checkRoutes as check } from "../../../../tests/support/routes.ts";

Deno.test("Express's middleware guards later routes below its path, and a table of mounts is gone through", () =>
  check({
    "app.js": `const express = require("express");
const { auth, log, wrap } = require("guards");
const app = express(), users = express.Router();
function list() {}
users.route("/:id").get(wrap(list)).put([log], () => {});
app.get("/admin/early", list);
app.use("/admin", auth(true));
app.all(["/admin/late", "/open"], list);
[{ path: "/users", router: users }].forEach((entry) => app.use(entry.path, entry.router));`,
  }, [
    "GET /admin/early list",
    "ANY /admin/late list [auth(true)]",
    "ANY /open list",
    "GET /users/:id list [wrap]",
    "PUT /users/:id (inline) [log]",
  ]));

Deno.test("a top-level prefix that is assigned again is dynamic", () =>
  check({
    "app.js": `const app = require("express")();
let prefix = "/api";
if (process.env.PREFIX) prefix = process.env.PREFIX;
function list() {}
app.get(prefix + "/boxes", list);`,
  }, ["GET «dynamic»/boxes list"]));
