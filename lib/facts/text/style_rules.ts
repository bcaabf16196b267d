/** Reads what the configuration of formatters and linters asks for. Defaults are not assumed: they have no cite. */

import * as z from "zod";
import data from "../../../policies/style_tools.json" with { type: "json" };
import { citeLine } from "../../base/cite.ts";
import { distinctBy } from "../../base/collections.ts";
import { extensionOf, nameOf } from "../../base/paths.ts";
import { loadPolicy } from "../../base/policy.ts";
import { lineFinder, linesOf } from "../../base/text.ts";
import { readIni } from "../../text/data/ini.ts";
import type { Tree } from "../../text/data/tree.ts";
import type { Setting, StyleRule } from "./types.ts";

const MEANING = z.enum(["tabs", "indent", "single", "quotes", "semicolons", "width"]);

/** `files` maps a pattern of file names to the keys that the settings stand under. An earlier key outranks a later. */
const TOOLS = loadPolicy(
  "style_tools",
  z.array(z.strictObject({
    tool: z.string(),
    files: z.record(z.string(), z.string()),
    languages: z.array(z.string()),
    keys: z.record(z.string(), MEANING),
  })),
  data,
).flatMap(({ files, ...tool }) =>
  Object.entries(files).map(([name, root]) => ({ ...tool, name: new RegExp(`^(?:${name})$`), root }))
);

type Reading = [setting: Setting, value: string] | undefined;

const MEANINGS: Record<z.infer<typeof MEANING>, (text: string) => Reading> = {
  tabs: (text) => /^(?:true|always)$/i.test(text) ? ["indent", "tabs"] : undefined,
  indent: (text) => text === "tab" ? ["indent", "tabs"] : /^\d+$/.test(text) ? ["indent", `${text} spaces`] : undefined,
  single: (text) => ["quotes", text === "true" ? "single" : "double"],
  quotes: (text) => /^(?:single|double)/.test(text) ? ["quotes", text.slice(0, 6)] : undefined,
  semicolons: (text) => ["semicolons", text === "true" || text === "always" ? "always" : "never"],
  width: (text) => /^[1-9]\d*$/.test(text) ? ["line width", text] : undefined,
};

type Lookup = (key: string) => Tree["cited"];

/** The rules of a file; none for a file that configures no known tool. It throws a `MalformedError`. */
export async function readStyleRules(path: string, text: string): Promise<StyleRule[]> {
  if (nameOf(path) === ".editorconfig") return editorConfigRules(path, text);
  const rules: StyleRule[] = [];
  for (const { tool, name, root, languages, keys } of TOOLS) {
    if (!name.test(nameOf(path)) || !text.includes(root.split(".").at(-1)!)) continue;
    const lookup = /\.[cm]?[jt]s$/.test(path)
      ? scriptLookup(path, text, root)
      : treeLookup(await treeOf(path, text), root);
    const own = Object.entries(keys).flatMap(([key, meaning]): StyleRule[] => {
      const written = lookup(key);
      const reading = written && MEANINGS[meaning](written.value);
      return reading ? [{ tool, setting: reading[0], value: reading[1], languages, cite: written.cite }] : [];
    });
    rules.push(...distinctBy(own, ({ setting }) => setting));
  }
  return rules;
}

async function treeOf(path: string, text: string): Promise<Tree> {
  if (extensionOf(path) === ".toml") return (await import("../../text/data/toml.ts")).readToml(path, text);
  if (/\.(?:cfg|ini|flake8)$/.test(path)) return readIni(path, text);
  if (/\.json[c5]?$/.test(path)) return (await import("../../text/data/json.ts")).readJson(path, text);
  return (await import("../../text/data/yaml.ts")).readYamlMapping(path, text);
}

/** An ESLint rule is a list of its severity and its value, and says nothing when it is off. */
function treeLookup(tree: Tree, root: string): Lookup {
  return (key) => {
    const found = tree.get(...`${root}.${key}`.split(".").filter(Boolean));
    if (root !== "rules") return (found.items[0] ?? found).cited;
    return /^(?:off|0)$/.test(found.items[0]?.text ?? "off") ? undefined : found.items[1]?.cited;
  };
}

/** A configuration that is a program is not run: a key counts when it is given a literal, and only once. */
function scriptLookup(path: string, text: string, root: string): Lookup {
  const severity = root === "rules" ? `\\[\\s{0,40}["']?(?:error|warn|1|2)["']?,\\s{0,40}` : "";
  return (key) => {
    const pattern = new RegExp(`^(?![ \\t]{0,40}//).{0,200}?(?<![\\w-])${key}["']?: ?${severity}["']?(\\w+)`, "gm");
    const [match, other] = text.matchAll(pattern);
    const isLiteral = match && !other && /^(?:true|false|\d+|tab|single|double|always|never)$/.test(match[1]);
    return isLiteral ? { value: match[1], cite: citeLine(path, lineFinder(text)(match.index)) } : undefined;
  };
}

/** Later sections outrank earlier ones, and a size says nothing where the style is tabs. */
function editorConfigRules(path: string, text: string): StyleRule[] {
  const rules: StyleRule[] = [];
  const tabbed = new Set<string>();
  const spaced = new Set<string>();
  let glob: string | undefined;
  for (const [index, line] of linesOf(text).map((line) => line.trim()).entries()) {
    if (line.startsWith("[")) glob = line.slice(1, line.lastIndexOf("]"));
    const [, key, value] = /^(indent_style|indent_size|max_line_length)\s*=\s*(\w+)/.exec(line.toLowerCase()) ?? [];
    if (!glob || !key) continue;
    if (key === "indent_style") (value === "tab" ? tabbed : spaced).add(glob);
    const reading = MEANINGS[key === "max_line_length" ? "width" : "indent"](value);
    const cite = citeLine(path, index + 1);
    if (reading) rules.push({ tool: "EditorConfig", setting: reading[0], value: reading[1], glob, cite });
  }
  const usesTabs = (section: string) => tabbed.has(section) || (tabbed.has("*") && !spaced.has(section));
  return rules.filter(({ value, glob }) => !(value.endsWith("spaces") && usesTabs(glob!)));
}
