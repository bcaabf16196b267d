import type { Cited } from "../../base/cite.ts";
import { folderOf, joinPath } from "../../base/paths.ts";
import { readToml } from "../../text/data/toml.ts";
import type { Tree } from "../../text/data/tree.ts";
import { commonFields, packageAt } from "../package.ts";
import type { CatalogFacts, DeclaredEntry, Dependency, Package, PackageWorkspace } from "../types.ts";
import { FROM_WORKSPACE } from "./inheritance.ts";

const SCOPES = Object.entries({ "dependencies": "runtime", "dev-dependencies": "dev", "build-dependencies": "build" });

/** Reads `Cargo.toml`. Targets that Cargo finds by itself, such as `src/main.rs`, are not declared, so not entries. */
export function catalog(path: string, text: string): CatalogFacts {
  const manifest = readToml(path, text);
  const workspace = manifest.get("workspace");
  const rust = manifest.get("package", "rust-version").cited ?? workspace.get("package", "rust-version").cited;
  return {
    package: manifest.get("package").exists ? packageOf(path, manifest) : undefined,
    workspace: workspace.exists ? workspaceOf(manifest) : undefined,
    defaults: workspace.exists
      ? { ...commonFields(workspace.get("package")), versions: listed(workspace.get("dependencies"), "runtime") }
      : undefined,
    tools: rust ? [{ name: "rust", version: `>=${rust.value}`, cite: rust.cite }] : [],
  };
}

function packageOf(path: string, manifest: Tree): Package {
  const fields = manifest.get("package");
  const publish = fields.get("publish");
  return packageAt("cargo", path, {
    name: fields.get("name").cited,
    version: inheritable(fields.get("version")),
    description: inheritable(fields.get("description")),
    license: inheritable(fields.get("license")),
    isPrivate: publish.text === "false" || (Array.isArray(publish.content) && publish.items.length === 0),
    manager: { name: "cargo", folder: folderOf(path), cite: fields.head },
    entries: entriesOf(manifest),
    aliases: dependencyTables(manifest).flatMap(({ table }) => table.entries).flatMap(([pattern, value]) =>
      value.get("path").texts.map((target) => ({ pattern, targets: [target] }))
    ),
    dependencies: dependencyTables(manifest).flatMap(({ table, scope }) => listed(table, scope)),
  });
}

function inheritable(field: Tree): Cited<string> | undefined {
  return field.get("workspace").exists ? { value: FROM_WORKSPACE, cite: field.cite } : field.cited;
}

/** A library is named as code imports it. */
function entriesOf(manifest: Tree): DeclaredEntry[] {
  const crate = manifest.get("package", "name").text ?? "";
  const lib = manifest.get("lib");
  const library: DeclaredEntry = {
    kind: "library",
    name: lib.get("name").text ?? crate.replaceAll("-", "_"),
    targets: [lib.get("path").text ?? "src/lib.rs"],
    cite: lib.cite,
  };
  const commands = manifest.get("bin").items.map((bin): DeclaredEntry => {
    const name = bin.get("name").text ?? crate;
    const usual = [`src/bin/${name}.rs`, `src/bin/${name}/main.rs`, ...name === crate ? ["src/main.rs"] : []];
    return { kind: "command", name, targets: bin.get("path").exists ? bin.get("path").texts : usual, cite: bin.cite };
  });
  return [...lib.exists ? [library] : [], ...commands];
}

function dependencyTables(manifest: Tree): { table: Tree; scope: string }[] {
  return [manifest, ...manifest.get("target").entries.map(([, platform]) => platform)].flatMap((holder) =>
    SCOPES.map(([key, scope]) => ({ table: holder.get(key).or(holder.get(key.replace("-", "_"))), scope }))
  );
}

function listed(table: Tree, scope: string): Dependency[] {
  return table.entries.map(([key, value]) => {
    const name = value.get("package").text ?? key;
    const version = value.get("version").or(value.get("git")).or(value).text;
    return {
      alias: name === key ? undefined : key,
      name,
      declared: value.get("workspace").exists ? FROM_WORKSPACE : version,
      scope: scope === "runtime" && value.get("optional").text === "true" ? "optional" : scope,
      isLocal: value.get("path").exists || undefined,
      cite: value.cite,
    };
  });
}

/** A crate that the root depends on by path is a member without being listed. */
function workspaceOf(manifest: Tree): PackageWorkspace {
  const table = manifest.get("workspace");
  const byPath = [table.get("dependencies"), ...dependencyTables(manifest).map(({ table }) => table)]
    .flatMap(({ entries }) => entries).flatMap(([, value]) => value.get("path").texts).map((path) => joinPath(path));
  const members = [...table.get("members").texts, ...byPath, ...table.get("exclude").texts.map((glob) => `!${glob}`)];
  return { ecosystem: "cargo", members: [...new Set(members)], sharedVersions: [], cite: table.cite };
}
