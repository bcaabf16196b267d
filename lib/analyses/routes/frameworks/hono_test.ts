import { checkRoutes as check } from "../../../../tests/support/routes.ts";

Deno.test("Hono keeps base paths, chained paths and the patterns of middleware", () =>
  check({
    "app.ts": `import { Hono } from "hono";
import { auth, exact } from "guards";
const books = new Hono().basePath("/books");
books.get("/:id", (c) => c).delete((c) => c);
const app = new Hono();
app.use("/api/*", auth());
app.use("/api", exact);
app.route("/api", books);
app.on(["PURGE"], "/api", (c) => c);`,
  }, [
    "PURGE /api (inline) [auth, exact]",
    "DELETE /api/books/:id (inline) [auth]",
    "GET /api/books/:id (inline) [auth]",
  ]));
