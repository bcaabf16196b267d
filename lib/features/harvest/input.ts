/** The two files that users hand in: a manifest of lanes, and candidates that were mined elsewhere. */

import * as z from "zod";
import { decodeText } from "../../text/decode.ts";
import { type InputFile, readJsonInput, withoutRepeats } from "../../text/json_input.ts";
import { confidenceSchema, kindSchema, type Opportunity } from "./candidate.ts";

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
  lanes: z.array(laneSchema).check(withoutRepeats(({ id }) => id, "id")),
});

const candidatesSchema = z.array(
  z.strictObject({
    title: text,
    kind: z.string().trim().toLowerCase().pipe(kindSchema),
    pointer: text,
    evidence: z.union([text, z.array(text).min(1).transform((lines) => lines.join("\n"))], "expected some text"),
    confidence: z.string().trim().toLowerCase().pipe(confidenceSchema),
  }),
  "expected a list of candidates",
);

export type Manifest = z.output<typeof manifestSchema>;
export type Lane = z.output<typeof laneSchema>;

/** Throws an `InputError` that names the line and the field at fault. */
export function parseManifest(file: InputFile): Manifest {
  return readJsonInput(unfenced(file), manifestSchema);
}

/** A list of candidates, bare or under `candidates` or `opportunities`. Throws like `parseManifest`. */
export function parseCandidates(file: InputFile): Opportunity[] {
  const json = unfenced(file);
  const data = readJsonInput(json, z.unknown());
  if (typeof data !== "object" || data === null || Array.isArray(data)) return readJsonInput(json, candidatesSchema);
  const key = "opportunities" in data ? "opportunities" : "candidates";
  return readJsonInput(json, z.object({ [key]: candidatesSchema }))[key];
}

/** Without the code fence that an agent puts around its answer. */
function unfenced({ label, content }: InputFile): InputFile {
  const json = decodeText(content).trimEnd().replace(/^(\s*)```\w*(\n.*)```$/s, "$1$2");
  return { label, content: new TextEncoder().encode(json) };
}
