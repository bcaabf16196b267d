/** YAML in a page, as trees that know their lines. */

import { MalformedError, type Tree } from "../../../text/data/tree.ts";
import { readYaml } from "../../../text/data/yaml.ts";
import type { Enclosed } from "../../../text/markdown/frontmatter.ts";
import type { Report } from "./types.ts";

/** The documents of a block, or undefined, with a report, when it does not parse. */
export function parseYaml(block: Enclosed, report: Report): Tree[] | undefined {
  try {
    return readYaml("", `${block.lines.join("\n")}\n`, { isStrict: true, linesBefore: block.line });
  } catch (error) {
    if (!(error instanceof MalformedError)) throw error;
    report(error.line, "yaml", `Cannot parse this, as it is ${error.message}`);
  }
}
