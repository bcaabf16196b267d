import * as z from "zod";
import data from "../../../policies/inspection.json" with { type: "json" };
import { loadPolicy, patternSchema } from "../../base/policy.ts";

const schema = z.strictObject({
  /** A shorter function gets no fingerprint, since a copy of it does not matter. */
  cloneTokens: z.int().min(1),
  /** A comment that says the code is meant as it is. */
  deliberate: patternSchema("i"),
  /** The name of a call whose failure is usually of no interest. */
  cleanup: patternSchema("i"),
});

export const INSPECTION: z.output<typeof schema> = loadPolicy("inspection", schema, data);
