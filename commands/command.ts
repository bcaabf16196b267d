import type * as z from "zod";
import type { AnalysisPorts } from "../lib/analyse.ts";
import type { Codebase, Graph } from "../lib/codebase/types.ts";
import type { Places } from "../lib/host/places.ts";
import type { Workspace, WorkspaceRequest } from "../lib/host/workspace.ts";
import type { Amendment, Clock, Dialog, Network, OutputFolder, Repository } from "../lib/ports.ts";
import type { analysisFlags } from "./options.ts";
import type { Tool } from "./tool.ts";

/** What a command has to work with inside the sandbox. */
export interface Context {
  repository: Repository;
  /** Always there, unless the command asked only for its cache. */
  knowledgeBase?: OutputFolder;
  /** The further files and folders that the command's scope names. */
  places: Places;
  /** There when the command's scope has `net`. */
  network?: Network;
  /** The same places as paths, for a server that has to confine the calls it serves. */
  workspace: Workspace;
  clock: Clock;
  dialog: Dialog;
  /** Has files written that the command's scope `amends`, all or none. Once in a run. */
  amend(amendments: Amendment[]): Promise<void>;
  /** Changes whenever plumb's code or policies do. */
  buildId: string;
  /** What `analyse` needs: a pool of at most `jobs` parsers, the cache where there is one, and the progress line. */
  analysisPorts(jobs?: number): AnalysisPorts;
  /** The codebase as its files are now. */
  codebase(flags: z.output<typeof analysisFlags>): Promise<Codebase>;
  /** Less than `codebase`, and much sooner where the cache has it. */
  graph(flags: z.output<typeof analysisFlags>): Promise<Graph>;
  /** Prints a result now, for a command that has one after another. */
  report(result: unknown): void;
}

/** What the help and the completions say of a command. */
export interface Usage<Schema extends z.ZodObject = z.ZodObject> {
  name: string;
  summary: string;
  /** Arguments after `plumb NAME`, each with what it does. */
  examples: Record<string, string>;
  /** Each field is a flag, or an argument if its `meta` says `positional`. See `Parameter`. */
  options: Schema;
}

/**
 * One row of the command table. The launcher loads every row, so a command imports its work inside `run`.
 * Its result is data, which `--json` prints as it is. A command with no result prints nothing.
 */
export interface Command<
  Schema extends z.ZodObject = z.ZodObject,
  Result = unknown,
  Input extends z.ZodRawShape = z.ZodRawShape,
> extends Usage<Schema> {
  /** The places to confine it to. Runs in the launcher. */
  scope(options: z.output<Schema>): WorkspaceRequest;
  run(options: z.output<Schema>, context: Context): Promise<Result>;
  /** The result as lines of text. Without this it is always printed as JSON. */
  render?(result: Result): string[];
  /** Whether to exit 1: a check failed, or the run is incomplete. */
  hasFailed?(result: Result): boolean;
  /** Makes it a tool of `plumb mcp`. */
  tool?: Tool<Schema, Result, Input>;
}

/** Lets the type checker infer a command's options and result. */
export function defineCommand<Schema extends z.ZodObject, Result, Input extends z.ZodRawShape>(
  command: Command<Schema, Result, Input>,
): Command<Schema, Result, Input> {
  return command;
}
