import * as z from "zod";

/** A policy's list of regular expressions, as one that matches wherever any of them does. */
export function anyPatternSchema(flags = ""): z.ZodType<RegExp, string[]> {
  return z.array(z.string()).min(1).transform((sources) => new RegExp(sources.join("|"), flags));
}

/** A policy's list of exact names. */
export const nameSetSchema: z.ZodType<ReadonlySet<string>, string[]> = z.array(z.string())
  .transform((names) => new Set(names));
