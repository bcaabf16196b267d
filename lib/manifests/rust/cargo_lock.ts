import { readToml } from "../../text/data/toml.ts";
import { LOCAL, lockFacts } from "../locked_versions.ts";
import type { CatalogFacts } from "../types.ts";

/** Reads `Cargo.lock`. A crate without a source is local, and names the version it gets where several are locked. */
export function catalog(path: string, text: string): CatalogFacts {
  const crates = readToml(path, text).get("package").items;
  const byName = Map.groupBy(crates, (crate) => crate.get("name").text);
  const versions = crates.filter((crate) => !crate.get("source").exists).flatMap((local) =>
    local.get("dependencies").texts.flatMap((reference) => {
      const [name, wanted] = reference.split(" ");
      const crate = byName.get(name)?.find((one) => !wanted || one.get("version").text === wanted);
      const version = crate?.get("version").cited;
      if (!crate || !version) return [];
      const owner = local.get("name").text;
      return { name, version: crate.get("source").exists ? version.value : LOCAL, owner, line: version.cite.start };
    })
  );
  return lockFacts("cargo", "cargo", versions);
}
