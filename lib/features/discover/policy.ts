/** The policy: which capabilities to look for, and how much of a repository may be read. */

import * as z from "zod";
import defaults from "../../../policies/discovery.json" with { type: "json" };
import { nameOf } from "../../base/paths.ts";
import { loadPolicy } from "../../base/policy.ts";
import { oneLine } from "../../base/text.ts";
import { withoutRepeats } from "../../text/json_input.ts";

const MEBIBYTE = 1024 * 1024;

/** The limits of a policy that sets none. */
export const DEFAULT_LIMITS = {
  snapshot: { max_entries: 20_000, max_file_bytes: 16 * MEBIBYTE, max_tree_bytes: 256 * MEBIBYTE },
  verification: {
    max_entries: 20_000,
    max_files: 4096,
    max_depth: 20,
    max_file_bytes: 16 * MEBIBYTE,
    max_total_bytes: 64 * MEBIBYTE,
  },
};

const bound = z.int("expected a whole number from 1").min(1);

export const limitsSchema = z.strictObject({
  snapshot: z.strictObject({ max_entries: bound, max_file_bytes: bound, max_tree_bytes: bound }),
  verification: z.strictObject({
    max_entries: bound,
    max_files: bound,
    max_depth: bound,
    max_file_bytes: bound,
    max_total_bytes: bound,
  }),
});

export const versionSchema = z.literal(1, "expected the number 1, the only version that this release of plumb reads");

export const kindSchema = z.enum(["scanner_extension", "needs_marker", "verification_marker"]);

const word = z.string().regex(/^\w[\w:.+#/@-]{0,127}$/, "expected up to 128 letters, digits and _:.+#/@-");
const extension = z.string().regex(/^\.[^\s/\\*?]{1,64}$/, 'expected an extension with its dot, such as ".ts"');
const marker = z.string().regex(
  /^(?:\*\.)?[^\s/\\*?][^/\\*?\p{Cc}]{0,254}(?<!\s)$/u,
  'expected a file name such as "Makefile", or a pattern such as "*.csproj"',
);

function ruleOf<Kind extends z.output<typeof kindSchema>>(kind: Kind, match: z.ZodString, analyzer: z.ZodType<string>) {
  const oneTo32 = "expected 1 to 32 matches";
  return z.strictObject({
    key: word,
    title: z.string().normalize().overwrite(oneLine).min(1, "expected a title").max(
      200,
      "expected at most 200 characters",
    ),
    kind: z.literal(kind),
    matches: z.array(match).min(1, oneTo32).max(32, { error: oneTo32, abort: true }).check(withoutRepeats(String)),
    analyzer,
  });
}

const ruleSchema = z.discriminatedUnion("kind", [
  ruleOf("scanner_extension", extension, z.enum(["scanner", "hiss"], 'expected "scanner" or "hiss"')),
  ruleOf("needs_marker", marker, word),
  ruleOf("verification_marker", marker, z.enum(["planner", "adopt"], 'expected "planner" or "adopt"')),
], `expected a rule whose kind is ${kindSchema.options.join(", ")}`);

const ONE_TO_128 = "expected 1 to 128 rules";

/** Parsing puts the keys in one order and resolves the limits, so the JSON of the result identifies the policy. */
export const policySchema = z.strictObject({
  version: versionSchema,
  rules: z.array(ruleSchema).min(1, ONE_TO_128).max(128, { error: ONE_TO_128, abort: true })
    .check(withoutRepeats(({ key }) => key, "key")),
  input_limits: limitsSchema.prefault(DEFAULT_LIMITS),
});

export type Policy = z.output<typeof policySchema>;
export type Rule = Policy["rules"][number];
export type Limits = Policy["input_limits"];

export const DEFAULT_POLICY: Policy = loadPolicy("discovery", policySchema, defaults);

/** Whether a rule speaks of a file. An extension matches in any case, and a whole name exactly. */
export function matchesRule({ kind, matches }: Rule, path: string): boolean {
  const name = nameOf(path);
  const endsIn = (ending: string) => name.length > ending.length && name.toLowerCase().endsWith(ending.toLowerCase());
  if (kind === "scanner_extension") return matches.some(endsIn);
  return matches.some((match) => match.startsWith("*") ? endsIn(match.slice(1)) : name === match);
}
