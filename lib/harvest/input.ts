/** The two files that users hand in: a manifest of lanes, and candidates that were mined elsewhere. */

import { parse, type ParseError } from "jsonc-parser";
import { z } from "zod";
import { decodeText } from "../base/decode.ts";
import { InputError } from "../base/errors.ts";
import { lineFinder } from "../base/text.ts";
import { confidenceSchema, kindSchema, type Opportunity } from "./candidate.ts";

export interface InputFile {
  label: string;
  content: Uint8Array;
}

const text = z.string().trim().min(1, "expected some text");

const laneSchema = z.object({
  id: z.string().min(1, "expected some text"),
  docs: z.array(z.object({
    path: z.string().min(1, "expected a path"),
    title: z.string().nullish(),
    read_when: z.union([z.string(), z.array(z.string())], "expected text or a list of texts").nullish(),
  })),
});

const manifestSchema = z.object({
  schema_version: z.literal("1"),
  commit_sha: z.string().nullable(),
  lanes: z.array(laneSchema).superRefine((lanes, context) => {
    const again = lanes.findIndex(({ id }, i) => lanes.findIndex((lane) => lane.id === id) < i);
    if (again !== -1) context.addIssue({ code: "custom", path: [again, "id"], message: "an earlier lane has this id" });
  }),
});

const candidatesSchema = z.array(z.strictObject({
  title: text,
  kind: z.string().trim().toLowerCase().pipe(kindSchema),
  pointer: text,
  evidence: z.union([text, z.array(text).min(1).transform((lines) => lines.join("\n"))], "expected some text"),
  confidence: z.string().trim().toLowerCase().pipe(confidenceSchema),
}));

export type Manifest = z.output<typeof manifestSchema>;
export type Lane = z.output<typeof laneSchema>;

/** Throws an `InputError` that names the field at fault. */
export function parseManifest(file: InputFile): Manifest {
  return validate(file, manifestSchema, parseJson(file));
}

/** A list of candidates, bare or under `candidates` or `opportunities`. Throws like `parseManifest`. */
export function parseCandidates(file: InputFile): Opportunity[] {
  const data = parseJson(file);
  const fields = typeof data === "object" && data !== null ? new Map(Object.entries(data)) : new Map<string, unknown>();
  if (Array.isArray(data)) return validate(file, candidatesSchema, data, "candidates");
  const key = fields.has("opportunities") ? "opportunities" : "candidates";
  return validate(file, candidatesSchema, fields.get(key), key);
}

/** Comments and trailing commas are allowed, and so is the code fence that an agent puts around its answer. */
function parseJson({ label, content }: InputFile): unknown {
  const text = decodeText(content).trimEnd().replace(/^(\s*)```\w*(\n.*)```$/s, "$1$2");
  const errors: ParseError[] = [];
  const data: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors.length === 0) return data;
  const fault = text === "" ? "is empty" : `is not JSON at line ${lineFinder(text)(errors[0].offset)}`;
  throw new InputError(`${JSON.stringify(label)} ${fault}; correct the file`);
}

function validate<Schema extends z.ZodType>(
  { label }: InputFile,
  schema: Schema,
  data: unknown,
  ...prefix: string[]
): z.output<Schema> {
  const result = schema.safeParse(data, { error: ({ input }) => input === undefined ? "missing; add it" : undefined });
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  const field = z.core.toDotPath([...prefix, ...path]) || "the top level";
  throw new InputError(`${JSON.stringify(label)} is malformed at ${field}: ${message.replace("Invalid input: ", "")}`);
}
