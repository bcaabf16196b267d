import { linesOf } from "../../base/text.ts";
import { MalformedError } from "../../text/data/tree.ts";
import { LOCAL, lockFacts } from "../locked_versions.ts";
import type { CatalogFacts } from "../types.ts";

/** Reads `Gemfile.lock`. What follows a hyphen in a version is a platform. */
export function catalog(_path: string, text: string): CatalogFacts {
  let section = "";
  const versions = linesOf(text).flatMap((written, index) => {
    if (/^[^\sA-Z]/.test(written)) throw new MalformedError(index + 1, "expected the name of a section");
    if (/^\S/.test(written)) section = written.trim();
    const [, name, version] = /^ {4}(\S+) \((\d[\w.]*)/.exec(written) ?? [];
    return name ? { name, version: section === "PATH" ? LOCAL : version, line: index + 1 } : [];
  });
  return lockFacts("gem", "bundler", versions);
}
