/** Where each agent looks for a project's MCP servers and for its instructions. */

import { parse } from "jsonc-parser";
import type { Editor, Server } from "./editor.ts";
import { jsonConfig } from "./json_config.ts";
import type { AgentName } from "./names.ts";
import { tomlConfig } from "./toml_config.ts";

export interface Agent {
  title: string;
  /** Files and folders that show that a repository is used with it. */
  signs: string[];
  config: string;
  editor: Editor;
  /** The files of instructions that it reads. The block goes in the first that exists, or else in the first. */
  instructions: string[];
  /** Whether its own files tell it to read `AGENTS.md`, which then gets the block. */
  readsShared?(textOf: (path: string) => string | undefined): boolean;
  /** What is left for the user to do. */
  nextStep: string;
}

export const SHARED_INSTRUCTIONS = "AGENTS.md";

/** These clients start a server in the folder that they were started in. */
const HERE: Server = { command: "plumb", args: ["mcp"] };
const IN_WORKSPACE: Server = { type: "stdio", command: "plumb", args: ["mcp", "${workspaceFolder}"] };

export const AGENTS: Record<AgentName, Agent> = {
  claude: {
    title: "Claude Code",
    signs: ["CLAUDE.md", "CLAUDE.local.md", ".claude", ".mcp.json"],
    config: ".mcp.json",
    editor: jsonConfig("mcpServers", { type: "stdio", ...HERE }),
    // It reads AGENTS.md only where there is no CLAUDE.md, so a new one would hide that file.
    instructions: ["CLAUDE.md", ".claude/CLAUDE.md", SHARED_INSTRUCTIONS],
    readsShared: (textOf) => /^@(?:\.\/)?AGENTS\.md\s*$/m.test(textOf("CLAUDE.md") ?? ""),
    nextStep: "approve the server when it asks",
  },
  codex: {
    title: "Codex",
    signs: [SHARED_INSTRUCTIONS, ".codex"],
    config: ".codex/config.toml",
    editor: tomlConfig("mcp_servers", HERE),
    instructions: [SHARED_INSTRUCTIONS],
    nextStep: "trust the project when it asks",
  },
  cursor: {
    title: "Cursor",
    signs: [".cursor", ".cursorrules"],
    config: ".cursor/mcp.json",
    editor: jsonConfig("mcpServers", IN_WORKSPACE),
    instructions: [SHARED_INSTRUCTIONS],
    nextStep: "turn the server on in its settings",
  },
  vscode: {
    title: "VS Code",
    signs: [".vscode", ".github/copilot-instructions.md"],
    config: ".vscode/mcp.json",
    editor: jsonConfig("servers", IN_WORKSPACE),
    instructions: [".github/copilot-instructions.md"],
    nextStep: "trust the server when it asks",
  },
  gemini: {
    title: "Gemini CLI",
    signs: ["GEMINI.md", ".gemini"],
    config: ".gemini/settings.json",
    editor: jsonConfig("mcpServers", HERE),
    instructions: ["GEMINI.md"],
    readsShared: (textOf) =>
      [parse(textOf(".gemini/settings.json") ?? "")?.context?.fileName].flat().includes(SHARED_INSTRUCTIONS),
    nextStep: "trust the folder when it asks",
  },
};
