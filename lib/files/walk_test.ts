import assert from "node:assert/strict";
import { ScratchGit } from "../../tests/support/scratch_git.ts";
import type { Problem } from "../base/cite.ts";
import { takeSnapshot } from "./snapshot.ts";

function reasons(problems: Problem[]): Record<string, string> {
  return Object.fromEntries(problems.map(({ path, reason }) => [path, reason]));
}

Deno.test("links are listed with where they lead, and never followed", () => {
  using scratch = new ScratchGit({ "outside.ts": "", "p/src/a.ts": "" });
  const links = { out: "../outside.ts", absolute: scratch.root, in: "src", gone: "x", a: "b", b: "a", "src/up": ".." };
  for (const [path, target] of Object.entries(links)) Deno.symlinkSync(target, scratch.path(`p/${path}`));
  const { files, skippedFiles } = takeSnapshot(scratch.repository("p"));
  assert.deepEqual([...files.keys()], ["src/a.ts"]);
  assert.deepEqual(reasons(skippedFiles), {
    out: "link that leads out of the codebase",
    absolute: "link that leads out of the codebase",
    in: "link to src",
    gone: "link to a path that is missing or left out",
    a: "link that forms a cycle",
    b: "link that forms a cycle",
    "src/up": "link that forms a cycle",
  });
});

Deno.test("FIFOs, odd names, huge files and deep folders are listed", { ignore: Deno.build.os !== "linux" }, () => {
  const deepest = "d/".repeat(64);
  const readable = ["(site)/[[...slug]]/a #,'文.ts", `${deepest}a.ts`, "\uFFFD.ts"];
  const others = ["a\nb.ts", "huge.csv", `${deepest}d/a.ts`];
  using scratch = new ScratchGit(Object.fromEntries([...readable, ...others].map((path) => [path, ""])));
  new Deno.Command("mkfifo", { args: [scratch.path("pipe")] }).outputSync();
  new Deno.Command("sh", { args: ["-c", `: > "$(printf 'bad\\377.ts')"`], cwd: scratch.root }).outputSync();
  Deno.truncateSync(scratch.path("huge.csv"), 33 * 1024 * 1024);
  const { files, skippedFiles, excludedFolders } = takeSnapshot(scratch.repository());
  assert.deepEqual([...files.keys()], readable);
  assert.deepEqual(reasons(excludedFolders), { [`${deepest}d`]: "more than 64 folders deep" });
  assert.deepEqual(reasons(skippedFiles), {
    "a\uFFFDb.ts": "name holds a control character",
    "bad\uFFFD.ts": "name is not UTF-8",
    "huge.csv": "larger than 32 MB",
    pipe: "not a regular file",
  });
});

Deno.test("a working checkout has the same files and lists as a fresh clone", () => {
  using scratch = new ScratchGit({ ".gitignore": "node_modules/\n.env\ndist/\n", "vendor/a.go": "", "a.js.map": "" });
  Deno.symlinkSync("node_modules/x", scratch.path("link"));
  scratch.commitAll();
  const listed = () => {
    const { files, excludedFolders, skippedFiles } = takeSnapshot({ ...scratch.repository(), outputPath: "docs/kb" });
    return { paths: [...files.keys()], folders: reasons(excludedFolders), files: reasons(skippedFiles) };
  };
  const fresh = listed();
  assert.deepEqual(fresh.folders, { vendor: "dependencies" });
  assert.equal(fresh.files["a.js.map"], "source map");
  const local =
    "node_modules/x/a.js .env dist/a.js __pycache__/a.pyc x-dissection/a.md .plumb/a docs/kb/a.md .DS_Store";
  for (const path of local.split(" ")) scratch.write({ [path]: "" });
  scratch.write({ ".venv/.gitignore": "*", ".venv/pyvenv.cfg": "" });
  scratch.git("worktree", "add", "second");
  assert.deepEqual(listed(), fresh);
});
