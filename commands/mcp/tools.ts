/** The commands that have a `tool`, as the protocol lists and calls them. */

// @ts-types="@modelcontextprotocol/sdk/types"
import type { CallToolResult, Tool as Listing } from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import { InputError } from "../../lib/base/errors.ts";
import { clip } from "../../lib/base/text.ts";
import { DEFAULT_LARGE_FILE } from "../../lib/facts/large_file.ts";
import { escapeForTerminal } from "../../lib/host/terminal.ts";
import type { Command } from "../command.ts";
import type { ServerOptions } from "../mcp.ts";
import type { Session } from "./session.ts";

/** What the command line's help needs, and bounds that say nothing. Every agent pays for each byte of a schema. */
const UNLISTED = ["positional", "short", "value", "minLength"];
const LONGEST_NAME = 60;

/** A command as a tool. */
export class ServedTool {
  readonly name: string;
  readonly #command: Command;
  readonly #tool: NonNullable<Command["tool"]>;
  readonly #input: z.ZodObject;

  constructor(command: Command, tool: NonNullable<Command["tool"]>) {
    this.name = tool.name ?? command.name;
    this.#command = command;
    this.#tool = tool;
    this.#input = z.strictObject(tool.input(command.options.shape));
  }

  /** Its entry in the list of tools, with hints that are true of this server. */
  async listing({ artifacts, net }: ServerOptions): Promise<Listing> {
    const { description, output, writes, usesNetwork = false } = this.#tool;
    return {
      name: this.name,
      description,
      inputSchema: jsonSchemaOf(this.#input),
      outputSchema: jsonSchemaOf(await output()),
      annotations: { readOnlyHint: !writes || artifacts === undefined, openWorldHint: usesNetwork && net },
    };
  }

  /** Runs the command. Bad arguments are an `InputError`. */
  async call(args: Record<string, unknown>, session: Session): Promise<CallToolResult> {
    const command = this.#command, tool = this.#tool;
    const { artifacts, net } = session.options;
    const input = this.#parse(this.#input, args);
    const options = this.#parse(command.options, {
      ...readingFlags(session.options),
      ...tool.options?.(input, { net }) ?? input,
    });
    if (tool.writes === "always" && artifacts === undefined) {
      throw new InputError(`${this.name} writes files: start the server with --artifacts DIR`);
    }
    const result = await command.run(options, await session.contextFor(command.scope(options), Boolean(tool.writes)));
    const answer = tool.summarise?.(result) ?? result as Record<string, unknown>;
    const lines = tool.render?.(result) ?? command.render?.(result) ?? [JSON.stringify(answer)];
    return { content: [{ type: "text", text: lines.map(escapeForTerminal).join("\n") }], structuredContent: answer };
  }

  #parse(schema: z.ZodObject, given: Record<string, unknown>): Record<string, unknown> {
    const parsed = schema.safeParse(given);
    if (parsed.success) return parsed.data;
    const causes = parsed.error.issues.map((issue) => causeOf(issue, given));
    const names = Object.keys(this.#input.shape).join(", ") || "no arguments";
    throw new InputError(`${causes.join("; ")}. ${this.name} takes ${names}`);
  }
}

function causeOf(issue: z.core.$ZodIssue, given: Record<string, unknown>): string {
  if (issue.code === "unrecognized_keys") {
    return `Unknown argument ${JSON.stringify(clip(issue.keys[0], LONGEST_NAME))}`;
  }
  if (issue.path.length === 0) return issue.message;
  const key = String(issue.path[0]);
  const isMissing = given[key] === undefined && issue.code !== "custom";
  return isMissing ? `"${key}" is required` : `Invalid "${key}": ${issue.message}`;
}

/** How the server was told to read files, as a command line gives it. */
function readingFlags({ include, exclude, largeFile, jobs }: ServerOptions): Record<string, unknown> {
  return { include, exclude, jobs, ...largeFile !== DEFAULT_LARGE_FILE && { largeFile: String(largeFile) } };
}

/** As for input, which leaves an answer free to gain fields. */
function jsonSchemaOf(schema: z.ZodObject): Listing["inputSchema"] {
  const { $schema: _, ...json } = z.toJSONSchema(schema, {
    io: "input",
    override({ jsonSchema }) {
      for (const key of UNLISTED) delete jsonSchema[key];
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  return json as Listing["inputSchema"];
}
