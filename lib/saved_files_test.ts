/** Each kind of file that users write means the same however their editor saved it. */

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { codebaseOf } from "../tests/support/codebase.ts";
import { dossierOf } from "../tests/support/dossier.ts";
import { mineRoot } from "../tests/support/harvest.ts";
import { type FileContents, memoryRepository } from "../tests/support/memory_folder.ts";
import { Project } from "../tests/support/project.ts";
import { Reconciled } from "../tests/support/reconcile.ts";
import { resolveTarget } from "./features/query/targets.ts";

const FILES = {
  "package.json": `{\n  "name": "shop",\n  "description": "Café.",\n  "dependencies": { "react": "^19.0.0" }\n}\n`,
  "tsconfig.json": `{\n  // Café\n  "compilerOptions": { "paths": { "@/*": ["./src/*"] } }\n}\n`,
  "pyproject.toml": `[project]\nname = "shop"\ndescription = "Café."\ndependencies = ["flask>=3"]\n`,
  "requirements.txt": "requests==2.32.0\n# Café\nhttpx==0.28.0\n",
  "go.mod": "module example.test/shop\n\ngo 1.22\n",
  "pom.xml": "<project>\n  <artifactId>shop</artifactId>\n  <description>Café</description>\n</project>\n",
  "Makefile": "test: ## Café\n\tpytest\n",
  "Dockerfile": "FROM node:22\nEXPOSE 80\n",
  "compose.yml": "services:\n  db:\n    image: postgres:17\n",
  ".github/workflows/ci.yml": "on: push\njobs:\n  test:\n    steps:\n      - run: make test\n",
  ".gitignore": "dépôt/\n",
  ".env.example": "PORT=80\n",
  ".editorconfig": "[*]\nindent_size = 2\n",
  "CODEOWNERS": "src/ @ada\n",
  "README.md": "# Shop\n\nA café that sells boxes to anyone who asks.\n",
  "AGENTS.md": "## Stack\n\n- React 18\n\nSee `src/café.ts`.\n",
  "docs/adr/0001-carts.md": "# 1. Café carts\n\nStatus: accepted\n\nSee `src/cart.py`.\n",
  "docs/learned/carts.md": "---\ntitle: Café\n---\n\nCarts fill through `add` (`src/cart.py`).\n",
  "dépôt/left.ts": "export const ignored = 1;\n",
  "src/app.ts": `import { open } from "@/box";\nopen();\n`,
  "src/box.ts": "export function open() {}\n",
  "src/cart.py": "def add(item, cart=[]):\n    cart.append(item)\n",
};

const utf16 = (text: string) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
const WAYS_TO_SAVE: Record<string, (text: string, path: string) => string | Uint8Array> = {
  "with a byte order mark and CRLF": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  "as UTF-16": utf16,
  "as big-endian UTF-16": (text) => utf16(text).swap16(),
  "with CR alone": (text) => text.replaceAll("\n", "\r"),
  "without a final newline": (text) => text.trimEnd(),
  "with trailing spaces": (text, path) => path.startsWith("src/") ? text : text.replaceAll("\n", " \n"),
};

/** What the commands make of the files, but for the manifest, which holds their hashes. */
async function resultsOf(files: FileContents) {
  const project = new Project(files);
  const { pages, partlyRead } = await project.dissect();
  const { edges } = await dossierOf(memoryRepository(files), { seed: "src/cart.py" });
  return {
    partlyRead,
    pages: Object.fromEntries(pages.written.map((path) => [path, project.output.text(path)])),
    drift: await new Reconciled(files).found(),
    lessons: await mineRoot(files),
    edges,
  };
}

Deno.test("users' files give the same results however they are saved", async (test) => {
  const clean = await resultsOf(FILES);
  const said = JSON.stringify(clean);
  for (const sign of ["requests", "postgres", "PORT", "@ada", "0001-carts", "React 18", "mutable default", "café"]) {
    assert.ok(said.includes(sign), sign);
  }
  assert.ok(!said.includes("left.ts"));
  for (const [way, save] of Object.entries(WAYS_TO_SAVE)) {
    const saved = Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path, save(text, path)]));
    await test.step(way, async () => assert.deepEqual(await resultsOf(saved), clean));
  }
});

Deno.test("a file that is not valid UTF-8 is read as far as it goes, and listed", async () => {
  const code = Buffer.concat([Buffer.from("def größe():\n    pass\n"), Buffer.from("# café\n", "latin1")]);
  const project = new Project({ "a.py": code });
  const { partlyRead } = await project.dissect();
  assert.deepEqual(partlyRead, [{ path: "a.py", line: 3, reason: "not valid UTF-8" }]);
  assert.match(project.output.text("symbol-map.md"), /größe/);
});

Deno.test("a no-break space in a context file is a space", async () => {
  const found = (text: string) =>
    new Reconciled({ "package.json": `{ "scripts": { "test": "vitest" } }`, "AGENTS.md": text }).found();
  const clean = await found("Run `npm run lint`.\n");
  assert.equal(clean.length, 1);
  assert.deepEqual(await found("Run\u00a0`npm\u00a0run\u00a0lint`.\n"), clean);
});

Deno.test("a query and a context file may name a path in the other Unicode form", async () => {
  const path = "src/cafe\u0301/the\u0301.ts";
  const files = { [path]: "export function brew() {}\n", "AGENTS.md": `See \`${path.normalize()}\`.\n` };
  const codebase = await codebaseOf(files);
  for (const typed of [path, "the\u0301.ts", "src/cafe\u0301", `${path}::brew`, `${path}:1`]) {
    assert.deepEqual(resolveTarget(codebase, typed.normalize()).symbols.map(({ id }) => id), [`${path}::brew`]);
  }
  assert.deepEqual(await new Reconciled(files).found(), []);
});
