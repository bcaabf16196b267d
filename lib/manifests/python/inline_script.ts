import { linesOf } from "../../base/text.ts";
import { readToml } from "../../text/data/toml.ts";
import { packageAt } from "../package.ts";
import type { CatalogFacts } from "../types.ts";
import { requirementsIn } from "./requirement.ts";

/** Reads the `# /// script` comment in which a Python script lists what it needs (PEP 723). */
export function catalog(path: string, text: string): CatalogFacts {
  const toml = embeddedToml(linesOf(text).map((line) => line.trimEnd()));
  if (toml === undefined) return {};
  const dependencies = requirementsIn(readToml(path, toml).get("dependencies"), "script");
  return { script: packageAt("pypi", path, { dependencies }) };
}

/** The block's content, on the lines where it stands. It ends at the last `# ///` of its comment, or is no block. */
function embeddedToml(lines: string[]): string | undefined {
  const start = lines.indexOf("# /// script") + 1;
  if (start === 0) return undefined;
  const rest = lines.slice(start);
  const comment = rest.slice(0, [...rest, ""].findIndex((line) => !/^#(?: |$)/.test(line)));
  const end = comment.lastIndexOf("# ///");
  if (end === -1) return undefined;
  return "\n".repeat(start) + comment.slice(0, end).map((line) => line.slice("# ".length)).join("\n");
}
