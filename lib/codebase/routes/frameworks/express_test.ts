import { checkRoutes as check } from "../../../testing/routes.ts";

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
