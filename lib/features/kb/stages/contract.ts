/** The shape of a stage's manifest, whether plumb or an agent ran the stage. */

import * as z from "zod";
import { isWithin, joinPath } from "../../../base/paths.ts";

const FEWEST_FINDINGS = 5;
const MOST_FINDINGS = 10;

const text = z.string("must be a string").regex(/\S/, "must not be empty");
const listOf = <Item extends z.ZodType>(item: Item, what: string) => z.array(item, `must be a list of ${what}`);

const outputPath = text
  .refine(
    (path) => !/^(?:[/~]|[A-Za-z]:)|\\/.test(path) && !isWithin("..", joinPath(path)),
    "must be relative to the output folder and stay inside it, with forward slashes",
  )
  .refine(
    (path) => !/^manifest(?:-[^/]*)?\.(?:md|ya?ml)$/i.test(joinPath(path)),
    "must not be a manifest, which is returned and never written",
  );

const findingsRule = `must have ${FEWEST_FINDINGS} to ${MOST_FINDINGS} items`;

export const stageManifestSchema = z.strictObject({
  agent: text,
  phases: listOf(z.int("must be an integer").min(0, "must not be negative"), "integers").min(1, "must name a phase"),
  status: z.enum(["complete", "partial"], "must be exactly complete or partial"),
  missing: listOf(text, "strings"),
  files_written: listOf(
    z.strictObject({ path: outputPath, covers: listOf(text, "globs") }, "must be a {path, covers} mapping"),
    "{path, covers} mappings",
  ),
  key_findings: listOf(text, "strings").max(MOST_FINDINGS, findingsRule),
  files_analyzed: z.int("must be an integer").min(0, "must not be negative"),
  skipped_files: listOf(
    z.strictObject({ path: text, reason: text }, "must be a {path, reason} mapping"),
    "{path, reason} mappings",
  ),
  secrets_redacted: z.boolean("must be true or false"),
}, "must be a mapping").superRefine(({ status, missing, key_findings }, context) => {
  const fault = (key: string, message: string) => context.addIssue({ code: "custom", path: [key], message });
  if (status === "partial" && missing.length === 0) fault("missing", "must say what is absent, as status is partial");
  if (status === "complete" && missing.length > 0) fault("missing", "must be empty, as status is complete");
  // A stage that failed may have found less.
  if (status === "complete" && key_findings.length < FEWEST_FINDINGS) fault("key_findings", findingsRule);
});

export type StageManifest = z.output<typeof stageManifestSchema>;
