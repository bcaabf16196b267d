import { linesOf } from "../../base/text.ts";
import { MalformedError } from "../../text/data/tree.ts";
import { lockFacts } from "../locked_versions.ts";
import type { CatalogFacts } from "../types.ts";

/** Reads `gradle.lockfile`, which is for the project in its own folder alone. */
export function catalog(_path: string, text: string): CatalogFacts {
  const versions = linesOf(text).flatMap((written, index) => {
    if (/^(?:#|empty=|$)/.test(written.trim())) return [];
    const [group, artifact, version] = written.split("=", 1)[0].trim().split(":");
    if (!version) throw new MalformedError(index + 1, 'expected "group:artifact:version=configurations"');
    return { name: `${group}:${artifact}`, version, importer: "", line: index + 1 };
  });
  return lockFacts("maven", "gradle", versions);
}
