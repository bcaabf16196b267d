import assert from "node:assert/strict";
import { json, stackOf } from "../../testing/catalog.ts";
import { TECHNOLOGIES, technologyUses } from "./technologies.ts";

Deno.test("no name or package stands for two technologies", () => {
  const keys = TECHNOLOGIES.flatMap((one) => [one.name.toLowerCase(), ...one.aliases, ...one.packages, ...one.clients]);
  assert.deepEqual(keys.filter((key, i) => keys.indexOf(key) !== i), []);
});

Deno.test("technologyUses() gives a client's version to nothing, and skips examples and indirect modules", async () => {
  const files = {
    "package.json": json({ engines: { node: ">=20" }, dependencies: { pg: "8", "@sentry/node": "9" } }),
    "go.mod": "require github.com/labstack/echo/v4 v4.1.0\nrequire gorm.io/gorm v1.0.0 // indirect\n",
    "examples/a/package.json": json({ dependencies: { react: "19" } }),
    "examples/a/yarn.lock": "# yarn\n",
    ".github/workflows/ci.yml": "on: push\n",
  };
  const uses = technologyUses(await stackOf(files));
  assert.deepEqual(uses.map(({ name, version, cite }) => [name, version, cite.path]), [
    ["Echo", "v4.1.0", "go.mod"],
    ["GitHub Actions", undefined, ".github/workflows/ci.yml"],
    ["Node.js", ">=20", "package.json"],
    ["PostgreSQL", undefined, "package.json"],
    ["Sentry", undefined, "package.json"],
  ]);
});
