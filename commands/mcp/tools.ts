/** The commands that have a `tool`, as the protocol lists and calls them. */

import type { Tool as Listing } from "@modelcontextprotocol/server";
import * as z from "zod";
import { InputError } from "../../lib/base/errors.ts";
import { clip } from "../../lib/base/text.ts";
import { DEFAULT_LARGE_FILE } from "../../lib/facts/large_file.ts";
import type { Command } from "../command.ts";
import type { ServerOptions } from "../mcp.ts";
import { briefSchema, fullSchema } from "./schemas.ts";
import type { Session } from "./session.ts";

const LONGEST_NAME = 60;

/** It needs no description, since an answer that has more pages says how to get them. */
const page = z.int("expected a whole number from 1").min(1).optional();

/** A call whose arguments have been checked. */
export interface Call {
  /** The command's. */
  options: Record<string, unknown>;
  /** The page of the answer that is wanted. Undefined if the tool's answers have no pages. */
  page?: number;
}

/** A command as a tool of one server. */
export class ServedTool {
  readonly name: string;
  /** Whether it writes files, as this server was started. */
  readonly writes: boolean;
  readonly #command: Command;
  readonly #tool: NonNullable<Command["tool"]>;
  readonly #server: ServerOptions;
  readonly #input: z.ZodObject;
  readonly #hasPages: boolean;

  constructor(command: Command, tool: NonNullable<Command["tool"]>, server: ServerOptions) {
    this.name = tool.name ?? command.name;
    this.writes = tool.writes !== undefined && server.artifacts !== undefined;
    this.#command = command;
    this.#tool = tool;
    this.#server = server;
    // Each page runs the command again, which must not write twice.
    this.#hasPages = !server.structured && !this.writes;
    this.#input = z.strictObject({ ...tool.input(command.options.shape), ...this.#hasPages && { page } });
  }

  /** Its entry in the list of tools, with hints that are true of this server. */
  async listing(): Promise<Listing> {
    const { description, output, usesNetwork = false } = this.#tool;
    const { structured, net } = this.#server;
    return {
      name: this.name,
      description,
      inputSchema: (structured ? fullSchema : briefSchema)(this.#input),
      ...structured && { outputSchema: fullSchema(await output()) },
      annotations: { readOnlyHint: !this.writes, openWorldHint: usesNetwork && net },
    };
  }

  /** Bad arguments are an `InputError`. Models that must fill in every argument write `null` for none. */
  check(args: Record<string, unknown>): Call {
    const given = Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null));
    const { page = 1, ...input } = this.#parse(this.#input, given);
    const options = this.#parse(this.#command.options, {
      ...readingFlags(this.#server),
      ...this.#tool.options?.(input, this.#server) ?? input,
    });
    if (this.#tool.writes === "always" && !this.writes) {
      throw new InputError(`${this.name} writes files: start the server with --artifacts DIR`);
    }
    return { options, page: this.#hasPages ? Number(page) : undefined };
  }

  /** Runs the command, and gives its answer as data and as text. */
  async run({ options }: Call, session: Session): Promise<{ data: Record<string, unknown>; lines: string[] }> {
    const command = this.#command, tool = this.#tool;
    const result = await command.run(options, await session.contextFor(command.scope(options), this.writes));
    const data = tool.summarise?.(result) ?? result as Record<string, unknown>;
    return { data, lines: tool.render?.(result) ?? command.render?.(result) ?? [JSON.stringify(data)] };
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
