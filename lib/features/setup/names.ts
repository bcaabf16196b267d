/** What the command line needs to know of `setup` before it loads it. */

export const AGENT_NAMES = ["claude", "codex", "cursor", "vscode", "gemini"] as const;
export type AgentName = typeof AGENT_NAMES[number];

/** Every file that it may write. The launcher holds it to these. */
export const WRITABLE = [
  /^(?:\.mcp\.json|\.(?:cursor|vscode)\/mcp\.json|\.codex\/config\.toml|\.gemini\/settings\.json)$/,
  /^(?:AGENTS|(?:\.claude\/)?CLAUDE|GEMINI|\.github\/copilot-instructions)\.md$/,
];
