import assert from "node:assert/strict";
import { Scratch } from "../../tests/support/scratch.ts";
import { unfinishedManifest } from "../features/kb/manifest.ts";
import { resolveLocations, safeFolderName, type ScopeRequest } from "./locations.ts";
import { pathInside } from "./native_paths.ts";

const CODE = { "repo/a.ts": "" };

/** The scope of a request, as paths inside `scratch`. */
async function scopeOf(scratch: Scratch, request: Partial<ScopeRequest> = {}) {
  const warnings: string[] = [];
  const surroundings = { cwd: scratch.root, warn: (message: string) => warnings.push(message) };
  const { scope, git, globalIgnore } = await resolveLocations(
    { repo: "repo", access: "write", ...request },
    surroundings,
  );
  const inside = (paths: string[]) => [...new Set(paths.map((path) => pathInside(scratch.root, path)))];
  return {
    read: inside(scope.read.filter((path) => path !== globalIgnore?.nested)),
    write: inside(scope.write),
    prefix: git?.prefix,
    warnings,
  };
}

function commitAll(scratch: Scratch, folder: string): void {
  scratch.run(folder, "git", "init");
  scratch.run(folder, "git", "add", ".");
  scratch.run(folder, "git", "-c", "user.name=T", "-c", "user.email=t@example.com", "commit", "-m", "Start");
}

Deno.test("safeFolderName() gives one harmless segment", () => {
  const cases = {
    "@scope/x": "x",
    "github.com/gin-gonic/gin": "gin",
    "example.com/mod/v2": "mod",
    "../../x": "x",
    "..\\x": "x",
    "..": "",
    "aux.js": "aux-js",
    "-rf, my app\n": "rf-my-app",
    "地図": "地図",
    ["x".repeat(500)]: "x".repeat(60),
  };
  for (const [name, expected] of Object.entries(cases)) assert.equal(safeFolderName(name), expected);
});

Deno.test("the output folder is named by the manifest, unless plumb made one earlier", async () => {
  const withCache = (path: string) => [`${path}/.cache`, path];
  using scratch = new Scratch({ ...CODE, "repo/theirs-dissection/notes.md": "" });
  assert.deepEqual((await scopeOf(scratch)).write, withCache("repo/repo-dissection"));
  scratch.write({ "repo/package.json": `{ "name": "../../up" }` });
  assert.deepEqual((await scopeOf(scratch)).write, withCache("repo/up-dissection"));
  scratch.write({ "repo/old-dissection/manifest.yaml": unfinishedManifest([]) });
  assert.deepEqual((await scopeOf(scratch)).write, withCache("repo/old-dissection"));
});

Deno.test("a command that only reads may write no more than the cache, and never through a link", async () => {
  using scratch = new Scratch(CODE);
  const writes = async (request: Partial<ScopeRequest>) => (await scopeOf(scratch, request)).write;
  assert.deepEqual(await writes({ access: "look" }), ["repo/.plumb/cache"]);
  assert.deepEqual(await writes({ access: "look", noCache: true }), []);
  scratch.link("repo/.plumb", "..");
  assert.deepEqual(await writes({ access: "look" }), []);

  scratch.write({ "repo/x-dissection/manifest.yaml": unfinishedManifest([]) });
  for (const access of ["look", "read"] as const) {
    assert.deepEqual(await writes({ access }), ["repo/x-dissection/.cache"]);
  }
  scratch.link("repo/x-dissection/.cache", "../..");
  assert.deepEqual(await writes({ access: "look" }), []);
});

Deno.test("the user's links are resolved, and unusable places are refused with the cause", async () => {
  using scratch = new Scratch({ ...CODE, "elsewhere/x": "", "bare/.git/HEAD": "" });
  scratch.link("repo/repo-dissection", "../elsewhere");
  scratch.link("repo/docs", "../elsewhere");
  scratch.link("alias", "repo");
  assert.deepEqual((await scopeOf(scratch, { repo: "alias", knowledgeBase: "alias/kb" })).read, ["repo", "repo/kb"]);
  const cases: [Partial<ScopeRequest>, RegExp][] = [
    [{}, /is a link inside the codebase/],
    [{ knowledgeBase: "alias/docs/kb" }, /is a link inside the codebase/],
    [{ knowledgeBase: "alias" }, /is or contains the codebase/],
    [{ knowledgeBase: "." }, /is or contains the codebase/],
    [{ knowledgeBase: "elsewhere/x" }, /is a file/],
    [{ knowledgeBase: "none", access: "read" }, /does not exist/],
    [{ repo: "none" }, /does not exist/],
    [{ repo: "repo/a.ts" }, /is a file/],
    [{ repo: "bare" }, /is empty/],
  ];
  for (const [request, message] of cases) {
    await assert.rejects(scopeOf(scratch, request), { name: "InputError", message });
  }
});

Deno.test("a parent repository, a worktree and a submodule bring their git folders into the scope", async () => {
  using scratch = new Scratch({ "repo/.gitignore": "", "repo/a/.gitignore": "", "repo/a/b/c.ts": "", "lib/d.ts": "" });
  commitAll(scratch, "repo");
  commitAll(scratch, "lib");
  scratch.run("repo", "git", "worktree", "add", "../tree");
  scratch.run("repo", "git", "-c", "protocol.file.allow=always", "submodule", "add", scratch.path("lib"), "sub #1");
  const cases: [string, string, string[]][] = [
    ["repo/a/b", "a/b", ["repo/.git", "repo/.gitignore", "repo/a/.gitignore"]],
    ["tree", "", ["repo/.git/worktrees/tree", "repo/.git"]],
    ["repo/sub #1", "", ["repo/.git/modules/sub #1"]],
  ];
  for (const [repo, prefix, read] of cases) {
    const expected = { read: [repo, ...read], write: [], prefix, warnings: [] };
    assert.deepEqual(await scopeOf(scratch, { repo, access: "look", noCache: true }), expected);
  }
});

Deno.test("a .git file or link that git's layout does not tie back widens nothing", async () => {
  using scratch = new Scratch({ ...CODE, "other/b.ts": "" });
  commitAll(scratch, "other");
  scratch.run("other", "git", "worktree", "add", "../tree");
  scratch.link("repo/inner", "../other/.git");
  scratch.link("repo/loop", "loop");
  const check = async () => {
    const { read, warnings } = await scopeOf(scratch, { access: "look" });
    assert.deepEqual([read, warnings.length], [["repo"], 1]);
  };
  for (const target of ["../other/.git", "../other/.git/worktrees/tree", "inner", "..", "none", "loop"]) {
    scratch.write({ "repo/.git": `gitdir: ${target}\n` });
    await check();
  }
  Deno.removeSync(scratch.path("repo/.git"));
  scratch.link("repo/.git", "../other/.git");
  await check();
});
