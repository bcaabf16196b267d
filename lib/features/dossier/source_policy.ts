import * as z from "zod";
import data from "../../../policies/sources.json" with { type: "json" };
import { loadPolicy } from "../../base/policy.ts";
import { ENTITY_TYPES, SOURCE_NAMES } from "./types.ts";

const price = z.number().min(0);

const schema = z.strictObject({
  sources: z.record(
    z.enum(SOURCE_NAMES),
    z.strictObject({ network: z.boolean(), usdPerRequest: price, tariffs: z.record(z.string(), price).default({}) }),
  ),
  matrix: z.record(z.enum(ENTITY_TYPES), z.array(z.enum(SOURCE_NAMES))),
});

/** What each source costs, whether it reaches the network, and which are asked about each type of entity. */
export type SourcePolicy = z.output<typeof schema>;

export const SOURCE_POLICY: SourcePolicy = loadPolicy("sources", schema, data);
