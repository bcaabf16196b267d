import { checkDependencies as check, json } from "../../../tests/support/catalog.ts";

check("reads Composer's packages without PHP and its extensions", {
  "composer.json": json({ require: { php: "^8", "ext-json": "*", "A/b": "^1" }, "require-dev": { "c/d": "*" } }),
  "composer.lock": json({ packages: [{ name: "a/b", version: "v1.2.0" }] }),
}, [".: A/b ^1 runtime -> 1.2.0", ".: c/d * dev"]);
