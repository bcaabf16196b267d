import * as z from "zod";
import data from "../../policies/secrets.json" with { type: "json" };
import { loadPolicy, patternSchema } from "../base/policy.ts";

const words = z.array(z.string().min(1)).min(1);

function anyOf(flags: string) {
  return z.array(patternSchema(flags)).transform((patterns) => (text: string) => patterns.some((p) => p.test(text)));
}

const schema = z.strictObject({
  /** Values that give themselves away: a prefix, then a body. */
  tokens: z.array(z.strictObject({ kind: z.string(), prefixes: words, body: patternSchema("y") })),
  /** Values known by their surroundings. The pattern is tried where a hint starts, and has a group named `value`. */
  contexts: z.array(z.strictObject({
    kind: z.string(),
    hints: words,
    pattern: patternSchema("diy"),
    strength: z.enum(["any", "mixed", "random"]),
  })),
  /** Names that hold secrets, in snake case, from the surest to the least sure. Each contains a hint. */
  names: z.strictObject({
    hints: words,
    password: patternSchema(),
    credential: patternSchema(),
    related: patternSchema(),
  }),
  placeholders: anyOf("i"),
  /** Variables, paths and versions. */
  references: anyOf(""),
  files: z.strictObject({ environment: patternSchema("i"), settings: patternSchema("i"), prose: patternSchema("i") }),
});

/** The rules of `policies/secrets.json`. */
export const SECRET_POLICY = loadPolicy("secrets", schema, data);

/** What a file's syntax makes of a value without quotes: in code it is a name, in settings it is data. */
export type Dialect = "environment" | "settings" | "prose" | "code";

/** The dialect of a file. Text from no file is prose. */
export function dialectOf(path = ""): Dialect {
  const dialects = ["environment", "settings", "prose"] as const;
  return dialects.find((dialect) => SECRET_POLICY.files[dialect].test(path)) ?? "code";
}

/** The characters of a secret, from `from` up to but not including `to`. */
export interface SecretRange {
  kind: string;
  from: number;
  to: number;
  /** It is an item of a list, so other text lies between it and its name. */
  isListed?: true;
}
