/** Thresholds, the standing of each detector, and the wordings of rules. */

import * as z from "zod";
import data from "../../../policies/harvest.json" with { type: "json" };
import { loadPolicy, patternSchema } from "../../base/policy.ts";
import { confidenceSchema, kindSchema } from "./candidate.ts";

const pattern = patternSchema("i");
const standing = z.strictObject({ kind: kindSchema, confidence: confidenceSchema });
const ruleType = z.enum(["banned", "restricted", "replaced"]);
const detectorId = z.enum(Object.keys(data.detectors) as DetectorId[]);

const schema = z.strictObject({
  limits: z.record(
    z.enum([
      "nesting",
      "parameters",
      "nearCloneTokens",
      "cloneLiterals",
      "cycleFiles",
      "folderFiles",
      "commits",
    ]),
    z.int().min(1),
  ),
  /** `claim` matches a title that asserts just what the detector looks for, so that its silence refutes the title. */
  detectors: z.record(detectorId, standing.extend({ theme: z.string().min(1), claim: pattern.optional() })),
  rules: z.strictObject({
    /** `NAMES` stands for a list of code spans, `BANNED` for the list that the rule is against, `NOUN` for `nouns`. */
    wordings: z.array(z.strictObject({ type: ruleType, pattern: z.string().includes("BANNED") })),
    nouns: z.string().min(1),
    /** The words just before a wording that add nothing to it. */
    filler: pattern,
    /** What may stand before and after a wording without narrowing it. */
    opening: pattern,
    closing: pattern,
    /** What may stand before a wording without tying it to the subject of its doc. */
    general: pattern,
    /** A sentence whose rule holds only in cases that plumb cannot tell apart. */
    conditional: pattern,
    /** The reason or the advice that follows a wording. An "if" in there is no condition of the rule. */
    explanation: pattern,
    /** The status of a doc whose rules do not bind. */
    notInForce: pattern,
  }),
  types: z.record(ruleType, standing),
});

export type DetectorId = keyof typeof data.detectors;
export type RuleType = z.output<typeof ruleType>;

export const POLICY: z.output<typeof schema> = loadPolicy("harvest", schema, data);
