import assert from "node:assert/strict";

/** The modules that load with `entry`, which leaves out types and all that is imported on demand. */
function loadedWith(entry: URL): Set<string> {
  const loaded = new Set([entry.href]);
  for (const module of loaded) {
    if (!/^file:.*\.ts$/.test(module)) continue;
    const imports = Deno.readTextFileSync(new URL(module)).matchAll(/^(?:import|export) (?!type )[^;(]*?"([^"]+)"/gm);
    for (const [statement, name] of imports) {
      if (/^import|from "/.test(statement)) loaded.add(name.startsWith(".") ? new URL(name, module).href : name);
    }
  }
  return loaded;
}

Deno.test("--help loads no package but zod and the decoder, and no policy", () => {
  const loaded = [...loadedWith(new URL("../../main.ts", import.meta.url))];
  assert.deepEqual(loaded.filter((name) => !/^(?:file|node):/.test(name) || name.includes("/policies/")), [
    "zod",
    "@exodus/bytes/encoding-lite.js",
  ]);
});
