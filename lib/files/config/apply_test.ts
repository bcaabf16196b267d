import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { memoryRepository } from "../../../tests/support/memory_folder.ts";
import { findModules } from "../../analyses/modules/mod.ts";
import { takeSnapshot } from "../snapshot.ts";

function filesWith(config: unknown, paths: string) {
  return { ...Object.fromEntries(paths.split(" ").map((path) => [path, "x\n"])), "plumb.json": JSON.stringify(config) };
}

function snapshotWith(config: unknown, paths: string, include: string[] = []) {
  const snapshot = takeSnapshot(memoryRepository(filesWith(config, paths)), { include, exclude: [] });
  return { ...snapshot, kept: [...snapshot.files.keys()].filter((path) => path !== "plumb.json").join(" ") };
}

const PATHS =
  "a.sql a.ts docs/a.md old/a.js.map old/a.sql old/b/c.ts old/vendor/a.min.js src/docs/a.md src/gen/a.ts src/q.sql";

Deno.test("exclude leaves out files and folders, and counts the files of each pattern", () => {
  const { kept, config, excludedFolders, skippedFiles } = snapshotWith({
    exclude: ["*.sql", "old/", "./docs", "src\\gen", "absent"],
  }, PATHS);
  assert.equal(kept, "a.ts src/docs/a.md");
  assert.deepEqual(config?.effects.exclude.map(({ files }) => files), [2, 2, 1, 1, 0]);
  assert.deepEqual(excludedFolders.map(({ path, reason }) => `${path} ${reason}`), [
    "docs excluded by plumb.json",
    "old excluded by plumb.json",
    "src/gen excluded by plumb.json",
  ]);
  assert.deepEqual(skippedFiles, []);
});

Deno.test("--include brings back only what it names", () => {
  const config = { exclude: ["old/**", "gen", "*.md"] };
  assert.equal(snapshotWith(config, PATHS, ["old"]).kept, "old/a.sql old/b/c.ts");
  assert.equal(snapshotWith(config, PATHS, ["src"]).kept, "src/q.sql");
  assert.equal(snapshotWith(config, PATHS, ["*.ts"]).kept, "a.ts");
});

Deno.test("no setting brings back what git ignores or what is left out by default", () => {
  const config = { module_roots: ["private", "node_modules/*", "**"], extensions: { ".inc": "PHP" } };
  const files = { ...filesWith(config, "private/a.inc node_modules/m/a.inc a.inc"), ".gitignore": "private\n" };
  assert.deepEqual([...takeSnapshot(memoryRepository(files)).files.keys()], [".gitignore", "a.inc", "plumb.json"]);
});

Deno.test("the longest extension gives the language, but not to settings or instructions", () => {
  const extensions = { "*.INC": "php", ".asm.inc": "Assembly", "h": "C++", ".local": "Shell", ".json": "JavaScript" };
  const paths = ".claude/a.inc .env.local a.Inc a.asm.inc a.h b/data.json b/package.json";
  const { files, config } = snapshotWith({ extensions }, paths);
  assert.deepEqual(paths.split(" ").map((path) => files.get(path)?.language), [
    undefined,
    "Dotenv",
    "PHP",
    "Assembly",
    "C++",
    "JavaScript",
    "JSON",
  ]);
  assert.deepEqual(config?.effects.extensions[0], { extension: ".inc", language: "PHP", files: 1 });
});

Deno.test("a file with a configured extension is parsed, linked and masked", async () => {
  const secret = ["hunter", "2", "x9"].join("");
  const { calls, symbols } = await codebaseOf({
    "plumb.json": `{"extensions": {".es6x": "JavaScript", ".inc": "PHP"}}`,
    "a.js": `import { open } from "./b.es6x";\nopen();\n`,
    "b.es6x": `export function open(password = "${secret}") {}\n`,
    "a.php": `<?php\nrequire "b.inc";\nshut();\n`,
    "b.inc": "<?php\nfunction shut() {}\n",
  });
  assert.deepEqual(calls.map(({ to }) => to.id), ["b.es6x::open", "b.inc::shut"]);
  assert.equal(symbols[0].signature, `function open(password = "[REDACTED]")`);
});

Deno.test("a module root is one module, whatever its size and the packages in it", async () => {
  const module_roots = ["services/*", "services/b/deep", "store", "scripts/release", "nowhere"];
  const paths = "main.ts services/a/a.ts services/b/b.ts services/b/c/c.ts services/b/deep/d.ts " +
    "store/a.go store/wal/w.go web/w.go scripts/release/r.ts";
  const codebase = await codebaseOf(filesWith({ module_roots }, paths));
  assert.deepEqual(findModules(codebase).all.map(({ name, kind, files }) => `${name} ${kind} ${files.length}`), [
    ". product 1",
    "scripts/release tooling 1",
    "services/a product 1",
    "services/b product 2",
    "services/b/deep product 1",
    "store product 2",
    "web product 1",
  ]);
  assert.deepEqual(codebase.snapshot.config?.effects.module_roots.map(({ folders }) => folders.length), [
    2,
    1,
    1,
    1,
    0,
  ]);
});
