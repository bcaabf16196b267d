import * as z from "zod";

/** Validates a file from `policies/`, so that a slip in the data stops plumb at once and is named. */
export function loadPolicy<Schema extends z.ZodType>(name: string, schema: Schema, data: unknown): z.output<Schema> {
  const result = schema.safeParse(data);
  if (!result.success) throw new Error(`Policy "${name}" is invalid:\n${z.prettifyError(result.error)}`);
  return result.data;
}

/** Alternatives, of which one must match a name from end to end. */
export const namesSchema: z.ZodType<RegExp, string[]> = z.array(z.string()).min(1)
  .transform((options) => new RegExp(`^(?:${options.join("|")})$`));

/** A regular expression written as a string in a policy. */
export function patternSchema(flags = ""): z.ZodType<RegExp, string> {
  return z.string().transform((source) => new RegExp(source, flags));
}
