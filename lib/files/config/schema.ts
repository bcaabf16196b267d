/** The format of `plumb.json`. Repositories commit the file, so a key that is accepted once is accepted for good. */

import * as z from "zod";
import { sumBy } from "../../base/collections.ts";
import { extensionOf } from "../../base/paths.ts";
import { CONVENTIONS } from "../conventions.ts";
import { languageNamed, languageNames, languageOf } from "../language.ts";
import { globsOf, patternFault } from "./patterns.ts";

const LONGEST_PATTERN = 256;
/** With the length of a name, these bound the work of matching it. */
const MOST_PATTERNS = 500;
const MOST_CHARACTERS = 20_000;
/** `.inc`, also written `inc` or `*.inc`, and `.blade.php`. */
const EXTENSION = /^(?:\*?\.)?[\w+-]{1,32}(?:\.[\w+-]{1,32}){0,2}$/;

export type Config = z.output<ReturnType<typeof configSchema>>;

/** Built on demand, since most codebases have no such file. */
// deno-lint-ignore explicit-module-boundary-types
export function configSchema() {
  return z.strictObject({
    $schema: z.string("expected the address of the JSON Schema").optional()
      .meta({ description: "Where editors find this schema. plumb does not read it." }),
    exclude: patternsSchema(`["legacy", "*.sql"]`).meta({
      description: "Files and folders to leave out. A pattern without a slash matches at any depth.",
    }),
    module_roots: patternsSchema(`["services/*"]`).meta({
      description: "Folders that are one module each, as paths or globs from the root.",
    }),
    extensions: extensionsSchema().meta({ description: "The language of the files with each extension." }),
  }, {
    error: ({ code }) => code === "unrecognized_keys" ? "unknown key; use exclude, module_roots or extensions" : null,
  })
    .meta({ title: "plumb.json", description: "How plumb reads the codebase in this folder." });
}

/** What `plumb.schema.json` holds. */
export function jsonSchema(): unknown {
  return z.toJSONSchema(configSchema(), { io: "input", target: "draft-7" });
}

/** A key of `extensions` as file names end: in lower case, with its dot. */
export function suffixOf(extension: string): string {
  return `.${extension.toLowerCase().replace(/^\*?\./, "")}`;
}

function patternsSchema(example: string) {
  const pattern = z.string("expected a path or a glob in quotes")
    .max(LONGEST_PATTERN, { error: `it has more than ${LONGEST_PATTERN} characters; shorten it`, abort: true })
    .superRefine((text, context) => {
      const message = patternFault(text);
      if (message) context.addIssue({ code: "custom", message, continue: false });
    });
  const lengthOf = (text: string) => sumBy(globsOf(text, false), (segments) => segments.join("/").length);
  return z.array(pattern, `expected a list such as ${example}`)
    .max(MOST_PATTERNS, { error: `it has more than ${MOST_PATTERNS} patterns; use wildcards`, abort: true })
    .refine(
      (patterns) => sumBy(patterns, lengthOf) <= MOST_CHARACTERS,
      `with its braces written out it has more than ${MOST_CHARACTERS} characters; use wildcards`,
    )
    .default([]);
}

function extensionsSchema() {
  const language = z.preprocess(
    (name) => typeof name === "string" ? languageNamed(name)?.name ?? name : name,
    z.enum(languageNames(), `expected a language as GitHub names it, such as "PHP", "C++", "C#" or "Shell"`),
  );
  return z.record(z.string().regex(EXTENSION), language, {
    error: ({ code }) =>
      code === "invalid_key" ? `expected an extension such as ".inc"` : `expected an object such as {".inc": "PHP"}`,
  }).superRefine((languages, context) => {
    const seen = new Set<string>();
    for (const extension of Object.keys(languages)) {
      const suffix = suffixOf(extension);
      const message = seen.has(suffix) ? "an earlier key names this extension; keep one of them" : whyFixed(suffix);
      if (message) context.addIssue({ code: "custom", path: [extension], message });
      seen.add(suffix);
    }
  }).default({});
}

/** What holds settings or keys must not be quoted as if it were code. */
function whyFixed(suffix: string): string | undefined {
  const name = `file${suffix}`, known = languageOf(name);
  if (CONVENTIONS.binaryExtensions.has(extensionOf(name))) return "plumb never reads such files; remove this entry";
  if (CONVENTIONS.keyExtensions.has(extensionOf(name))) return "such files hold keys, not code; remove this entry";
  if (known?.kind === "config" || known?.kind === "prose") {
    return `plumb always reads such files as ${known.name}; remove this entry`;
  }
}
