import * as z from "zod";
import policy from "../../policies/languages.json" with { type: "json" };
import { extensionOf, nameOf } from "../base/paths.ts";
import { loadPolicy } from "../base/policy.ts";

const keysSchema = z.array(z.string()).default([]);
const rowSchema = z.strictObject({
  kind: z.enum(["code", "config", "prose", "data"]),
  extensions: keysSchema,
  names: keysSchema,
  interpreters: keysSchema,
});

export interface Language {
  name: string;
  kind: z.output<typeof rowSchema>["kind"];
}

const ROWS = Object.entries(loadPolicy("languages", z.record(z.string(), rowSchema), policy));
const BY_EXTENSION = indexBy("extensions");
const BY_NAME = indexBy("names");
const BY_INTERPRETER = indexBy("interpreters");
const LONGEST_SHEBANG = 256;

function indexBy(field: "extensions" | "names" | "interpreters"): Map<string, Language> {
  return new Map(ROWS.flatMap(([name, row]) => row[field].map((key) => [key, { name, kind: row.kind }] as const)));
}

/** The names of all languages, in the policy's order. */
export function languageNames(): string[] {
  return ROWS.map(([name]) => name);
}

/** The language of that name, in any case. */
export function languageNamed(written: string): Language | undefined {
  const wanted = written.trim().toLowerCase();
  const row = ROWS.find(([name]) => name.toLowerCase() === wanted);
  return row && { name: row[0], kind: row[1].kind };
}

/** C and C++ share `.h`, but only one of them has these. */
const ONLY_IN_CPP = /^(?:namespace [\w:]{0,80} ?\{|template ?<|class \w|#include <[a-z_]+>)/m;

/** Django's mails have the extension of what they become. */
const TEXT_AMONG_TEMPLATES = /(?:^|\/)templates\/.*\.txt$/;

/** A file's language, by its name, else its extension, else its shebang, else the name it varies (`Dockerfile.dev`). */
export function languageOf(path: string, text = ""): Language | undefined {
  const name = nameOf(path).toLowerCase();
  if (name.endsWith(".h") && ONLY_IN_CPP.test(text)) return BY_EXTENSION.get(".hpp");
  if (name.endsWith(".blade.php")) return BY_EXTENSION.get(".blade.php");
  if (TEXT_AMONG_TEMPLATES.test(path) && /\{[{%]/.test(text)) return BY_EXTENSION.get(".jinja");
  return BY_NAME.get(name) ?? BY_EXTENSION.get(extensionOf(name)) ?? BY_INTERPRETER.get(interpreterOf(text)) ??
    (name.endsWith(".lock") ? undefined : BY_NAME.get(name.split(/(?<=.)\./, 1)[0]));
}

/** `python` for `#!/usr/bin/env -S python3.12 -u`. */
function interpreterOf(text: string): string {
  if (!text.startsWith("#!")) return "";
  const words = text.slice(2, LONGEST_SHEBANG).split("\n", 1)[0].trim().split(/\s+/);
  const program = words.find((word) => nameOf(word) !== "env" && !word.startsWith("-") && !word.includes("="));
  return nameOf(program ?? "").replace(/[\d.]+$/, "");
}
