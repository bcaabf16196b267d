import type * as z from "zod";

/** What `plumb mcp` was started with. */
export interface Launch {
  net: boolean;
}

/**
 * A command as `plumb mcp` offers it. A call becomes the command's options and goes through its `scope`, `run` and
 * `render`. The server confines every path that the scope names: the codebase and the inputs start at the served
 * codebase and stay inside it or `--artifacts`; an output folder starts at `--artifacts` and stays inside that.
 */
export interface Tool<Schema extends z.ZodObject, Result, Input extends z.ZodRawShape> {
  /** If not the command's. */
  name?: string;
  /** When an agent should call it, in a sentence or two. */
  description: string;
  /** The tool's arguments, chosen or made from the command's options. */
  input(options: Schema["shape"]): Input;
  /** The command's options for a call, unless the arguments are options already. The server adds how to read files. */
  options?(input: z.output<z.ZodObject<Input>>, launch: Launch): Partial<z.input<Schema>>;
  /** Loads the schema of the answer. */
  output(): Promise<z.ZodObject>;
  /** The answer, where it is less than the command's result. */
  summarise?(result: Result): Record<string, unknown>;
  /** The answer as text, where that is less than the command prints. */
  render?(result: Result): string[];
  /**
   * Whether it uses the output folders of its scope, a `usual` one at `.plumb/x` being `x` under `--artifacts`. Without
   * `--artifacts`, `always` is refused and `if-allowed` finds no such place, like a tool that does not write.
   */
  writes?: "always" | "if-allowed";
  /** Whether it may use the network, given `--net`. A call whose scope asks for the network without that is refused. */
  usesNetwork?: boolean;
}
