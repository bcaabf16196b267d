import { nameOf } from "../../base/paths.ts";
import { readToml } from "../../text/data/toml.ts";
import type { Tree } from "../../text/data/tree.ts";
import type { CatalogFacts, Dependency } from "../types.ts";

/** Reads a version catalog such as `libs.versions.toml`. Each entry has its accessor, `libs.a.b`, for an alias. */
export function catalog(path: string, text: string): CatalogFacts {
  const file = readToml(path, text);
  const accessor = (...keys: string[]) => [nameOf(path).split(".")[0], ...keys].join(".").replace(/[-_]/g, ".");
  const entryOf = (alias: string, entry: Tree): Dependency => {
    const parts = entry.text?.split(":") ?? [];
    const length = alias.startsWith(accessor("plugins.")) ? 1 : 2;
    const name = entry.get("module").or(entry.get("id")).text ??
      (entry.text ? parts.slice(0, length) : [entry.get("group").text, entry.get("name").text]).join(":");
    const reference = entry.get("version", "ref").text;
    const declared = parts[length] ?? versionOf(reference ? file.get("versions", reference) : entry.get("version"));
    return { alias, name, declared, scope: "runtime", cite: entry.cite };
  };
  const libraries = file.get("libraries").entries.map(([key, entry]) => entryOf(accessor(key), entry))
    .filter(({ name }) => name !== ":");
  const byAlias = Map.groupBy(libraries, ({ alias }) => alias);
  const bundled = file.get("bundles").entries.flatMap(([bundle, { texts }]) =>
    texts.flatMap((key) => byAlias.get(accessor(key)) ?? []).map((one) => ({
      ...one,
      alias: accessor("bundles", bundle),
    }))
  );
  const plugins = file.get("plugins").entries.map(([key, entry]) => entryOf(accessor("plugins", key), entry));
  const properties = file.get("versions").entries.flatMap(([key, entry]): [string, string][] => {
    const version = versionOf(entry);
    return version ? [[accessor("versions", key), version]] : [];
  });
  return { defaults: { versions: [...libraries, ...bundled, ...plugins], properties } };
}

function versionOf(version: Tree): string | undefined {
  return version.get("strictly").or(version.get("require")).or(version.get("prefer")).or(version).text;
}
