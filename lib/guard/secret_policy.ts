import * as z from "zod";
import data from "../../policies/secrets.json" with { type: "json" };
import { loadPolicy, patternSchema } from "../base/policy.ts";

const DIALECTS = ["environment", "shell", "yaml", "settings", "prose"] as const;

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
    strength: z.enum(["any", "mixed", "random", "opaque"]),
  })),
  /** Commands that take a password. It follows the `lead`, which is tried where a hint starts. */
  flags: z.array(z.strictObject({ hints: words, lead: patternSchema("y"), afterUser: z.literal(true).optional() })),
  /** Functions that take a secret as the argument at `position`, counted from 0. */
  calls: z.array(z.strictObject({
    hints: words,
    callee: z.string().transform((source) => new RegExp(`${source}$`, "i")),
    position: z.int().min(0),
    /** The argument is a key, and follows no user's name. */
    isKey: z.literal(true).optional(),
  })),
  /** Names that hold secrets, in snake case, from the surest to the least sure. Each contains a hint. */
  names: z.strictObject({
    hints: words,
    /** Names of what is done with a secret, or said of one: `showPassword`, `RESET_PASSWORD`. */
    action: patternSchema(),
    password: patternSchema(),
    credential: patternSchema(),
    token: patternSchema(),
    related: patternSchema(),
  }),
  placeholders: anyOf("i"),
  /** The words by which a label or a message differs from a passphrase. */
  labels: patternSchema("i"),
  /** Variables, paths and versions. */
  references: anyOf(""),
  files: z.record(z.enum([...DIALECTS, "interpolating", "rawSingleQuotes", "translations"]), patternSchema("i")),
  /** Files that exist to hold credentials, by their layout. */
  credentialFiles: z.record(z.enum(["example", "assignments", "netrc", "fields", "whole"]), patternSchema("i")),
});

/** The rules of `policies/secrets.json`. */
export const SECRET_POLICY = loadPolicy("secrets", schema, data);

/** How a file writes its values. */
export interface Format {
  dialect: typeof DIALECTS[number] | "code";
  /** A value without quotes is data, where in code it would be a name. */
  holdsSettings: boolean;
  /** `$name` stands for a variable, unless it is in single quotes. */
  expandsVariables: boolean;
  /** A backslash between single quotes is just that. */
  hasRawSingleQuotes: boolean;
  /** Its values are what a user reads, so `password` names a label. */
  holdsTranslations: boolean;
}

/** The format of a file. Text from no file is prose. */
export function formatOf(path: string): Format {
  const { files } = SECRET_POLICY;
  const dialect = DIALECTS.find((name) => files[name].test(path)) ?? "code";
  return {
    dialect,
    holdsSettings: dialect !== "code" && dialect !== "prose",
    expandsVariables: dialect !== "code" || files.interpolating.test(path),
    hasRawSingleQuotes: (dialect !== "code" && dialect !== "prose") || files.rawSingleQuotes.test(path),
    holdsTranslations: files.translations.test(path),
  };
}

/** The characters of a secret, from `from` up to but not including `to`. */
export interface SecretRange {
  kind: string;
  from: number;
  to: number;
  /** It is an item of a list, so other text lies between it and its name. */
  isListed?: true;
}
