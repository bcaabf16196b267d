import assert from "node:assert/strict";
import { Client, type ClientOptions } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { plumbLine } from "./cli.ts";

type Arguments = Record<string, unknown>;

/** A running `plumb mcp`, stopped when disposed. */
export interface McpSession extends AsyncDisposable {
  /** The SDK's own client. It has listed the tools, so it checks each answer against its output schema. */
  client: Client;
  pid: number;
  /** Calls a tool that must succeed. */
  ask<Answer>(name: string, args?: Arguments): Promise<{ answer: Answer; text: string }>;
  /** Calls a tool that must fail, and gives the message. */
  refusal(name: string, args?: Arguments): Promise<string>;
}

/** The flags with which a program gets every tool, and its answers as data. */
export const FOR_PROGRAMS = ["--tools", "all", "--structured"];

/** Starts `plumb mcp ARGS` in `cwd`, as a program would. */
export function startMcp(cwd: string, ...args: string[]): Promise<McpSession> {
  return connect(cwd, plumbLine("mcp", ...args, ...FOR_PROGRAMS));
}

/** Starts the server that a command line names. */
export async function connect(
  cwd: string,
  [command, ...args]: string[],
  extra: Record<string, string> = {},
  options?: ClientOptions,
): Promise<McpSession> {
  const { INIT_CWD: _, ...inherited } = Deno.env.toObject();
  const env = { ...inherited, ...extra };
  const client = new Client({ name: "plumb-test", version: "1" }, options);
  const transport = new StdioClientTransport({ command, args, cwd, env });
  await client.connect(transport);
  await client.listTools();

  const call = async (name: string, args: Arguments, mustFail: boolean) => {
    const result = await client.callTool({ name, arguments: args });
    const text = result.content.map((part) => part.type === "text" ? part.text : "").join("");
    assert.equal(result.isError ?? false, mustFail, text);
    return { answer: result.structuredContent, text };
  };
  return {
    client,
    pid: transport.pid!,
    async ask<Answer>(name: string, args = {}) {
      const { answer, text } = await call(name, args, false);
      return { answer: answer as Answer, text };
    },
    refusal: async (name, args = {}) => (await call(name, args, true)).text,
    [Symbol.asyncDispose]: () => client.close(),
  };
}
