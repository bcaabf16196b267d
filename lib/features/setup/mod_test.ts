import assert from "node:assert/strict";
import { type FileContents, MemoryFolder } from "../../../tests/support/memory_folder.ts";
import { encodeLike } from "../../text/decode.ts";
import { setUp, type SetupOptions } from "./mod.ts";
import { AGENT_NAMES, WRITABLE } from "./names.ts";
import type { Setup } from "./types.ts";

/** With an `answer`, somebody is there to give it. */
function run(files: MemoryFolder, options: Partial<SetupOptions> = {}, answer?: string): Promise<Setup> {
  return setUp({ agent: [], remove: false, yes: true, ...options }, {
    files,
    dialog: { isInteractive: answer !== undefined, show() {}, ask: () => answer },
    amend(amendments) {
      for (const { path, after } of amendments) {
        assert.ok(WRITABLE.some((pattern) => pattern.test(path)), path);
        if (after) files.write(path, after);
        else files.remove(path);
      }
      return Promise.resolve();
    },
  });
}

const pathsOf = ({ files }: Setup) => files.map(({ path }) => path);

const REPOSITORIES: [FileContents, written: string[]][] = [
  [{ "CLAUDE.md": "" }, [".mcp.json", "CLAUDE.md"]],
  [{ ".claude/CLAUDE.md": "A" }, [".mcp.json", ".claude/CLAUDE.md"]],
  [{ ".claude/settings.json": "{}", "AGENTS.md": "A\n" }, [".mcp.json", ".codex/config.toml", "AGENTS.md"]],
  [{ "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "A\n" }, [".mcp.json", ".codex/config.toml", "AGENTS.md"]],
  [{ ".mcp.json": "{}", ".cursorrules": "A" }, [".mcp.json", ".cursor/mcp.json", "CLAUDE.md", "AGENTS.md"]],
  [{ ".vscode/settings.json": "{}" }, [".vscode/mcp.json", ".github/copilot-instructions.md"]],
  [{ "GEMINI.md": encodeLike(Uint8Array.of(0xff, 0xfe), "É\r\n") }, [".gemini/settings.json", "GEMINI.md"]],
  [{ ".gemini/settings.json": "\uFEFF{}" }, [".gemini/settings.json", "GEMINI.md"]],
  [{ ".gemini/settings.json": `{ "context": { "fileName": "AGENTS.md" } }` }, [".gemini/settings.json", "AGENTS.md"]],
];

Deno.test("the agents that a repository shows signs of are connected once, and removal restores it", async () => {
  for (const [contents, written] of REPOSITORIES) {
    const files = new MemoryFolder(contents);
    assert.deepEqual(pathsOf(await run(files)), written);
    assert.equal((await run(files)).status, "unchanged");
    await run(files, { remove: true });
    assert.deepEqual(files.files, new MemoryFolder(contents).files);
  }
});

Deno.test("without a sign an agent must be named, and a shared block stays until its last reader goes", async () => {
  const files = new MemoryFolder();
  await assert.rejects(run(files), /no sign of an agent; name one with --agent/);
  await run(files, { agent: AGENT_NAMES });
  assert.deepEqual(pathsOf(await run(files, { agent: ["codex"], remove: true })), [".codex/config.toml"]);
  assert.deepEqual(pathsOf(await run(files, { agent: ["cursor"], remove: true })), [".cursor/mcp.json", "AGENTS.md"]);
  await run(files, { remove: true });
  assert.equal(files.files.size, 0);
});

Deno.test("only yes writes", async () => {
  const answers = [[undefined, "previewed"], ["", "declined"], ["no", "declined"], [" Y\r", "written"]];
  for (const [answer, status] of answers) {
    const files = new MemoryFolder({ "GEMINI.md": "A\n" });
    assert.equal((await run(files, { yes: false }, answer)).status, status);
    assert.equal(files.files.size, status === "written" ? 2 : 1);
  }
});

Deno.test("one file that cannot be read stops all, but not a removal that it has no part in", async () => {
  const faults: [FileContents, RegExp][] = [
    [{ ".cursor/mcp.json": "{\n" }, /^InputError: \.cursor\/mcp\.json:1: invalid JSON.*Nothing was written$/],
    [{ "CLAUDE.md": Uint8Array.of(0x41, 0x0a, 0xe9) }, /CLAUDE\.md:2: not valid UTF-8/],
  ];
  for (const [contents, message] of faults) {
    const files = new MemoryFolder({ ...contents, "GEMINI.md": "A\n" }), before = new Map(files.files);
    await assert.rejects(run(files), message);
    assert.equal((await run(files, { remove: true })).status, "unchanged");
    assert.deepEqual(files.files, before);
  }
});
