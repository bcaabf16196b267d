import { readToml } from "../../text/data/toml.ts";
import { LOCAL, lockFacts } from "../locked_versions.ts";
import type { CatalogFacts } from "../types.ts";

/** Reads `pylock.toml` (PEP 751). Any installer can read one, so it does not show which is used. */
export function catalog(path: string, text: string): CatalogFacts {
  const versions = readToml(path, text).get("packages").items.flatMap((entry) => {
    const name = entry.get("name").text, directory = entry.get("directory");
    const { text, cite } = entry.get("version").or(entry.get("vcs", "commit-id")).or(directory);
    const version = directory.exists ? LOCAL : text;
    return name && version ? { name, version, line: cite.start } : [];
  });
  return lockFacts("pypi", undefined, versions);
}
