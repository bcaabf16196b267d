import { folderOf, nameOf } from "../../base/paths.ts";
import { readJson } from "../../text/data/json.ts";
import type { Tree } from "../../text/data/tree.ts";
import { commonFields, packageAt } from "../package.ts";
import type { CatalogFacts, DeclaredEntry, Dependency, PackageWorkspace, Tool } from "../types.ts";
import {
  aliasesOf,
  DEPENDENCY_FIELDS,
  dependencyOf,
  exportedEntries,
  sharedVersionsOf,
  splitAtVersion,
} from "./specifiers.ts";

const MAIN_FIELDS = ["source", "module", "main", "types", "typings"];

/** Reads `package.json`. */
export function catalog(path: string, text: string): CatalogFacts {
  const manifest = readJson(path, text);
  return {
    package: packageAt("npm", path, {
      ...commonFields(manifest),
      license: manifest.get("license", "type").or(manifest.get("license")).cited,
      isPrivate: manifest.get("private").text === "true",
      entries: [...libraryEntries(manifest), ...commandEntries(manifest)],
      aliases: aliasesOf(manifest.get("imports")),
      dependencies: dependenciesOf(manifest),
    }),
    workspace: workspaceOf(manifest),
    tasks: manifest.get("scripts").entries.flatMap(([name, { text, cite }]) =>
      text && !name.startsWith("//") ? { name, body: text, folder: folderOf(path), cite } : []
    ),
    tools: toolsOf(manifest),
  };
}

function libraryEntries(manifest: Tree): DeclaredEntry[] {
  const exported = exportedEntries(manifest.get("exports"));
  const mains = MAIN_FIELDS.flatMap((field) => manifest.get(field).cited ?? []);
  if (exported.length > 0 || mains.length === 0) return exported;
  return [{ kind: "library", name: ".", targets: mains.map((main) => main.value), cite: mains[0].cite }];
}

function commandEntries(manifest: Tree): DeclaredEntry[] {
  const bin = manifest.get("bin");
  const commands = bin.text ? [[nameOf(manifest.get("name").text ?? bin.text), bin] as const] : bin.entries;
  return commands.flatMap(([name, { text, cite }]) => text ? { kind: "command", name, targets: [text], cite } : []);
}

function dependenciesOf(manifest: Tree): Dependency[] {
  return DEPENDENCY_FIELDS.flatMap(([field, scope]) =>
    manifest.get(field).entries.flatMap(([key, { text, cite }]) =>
      text === undefined || key.startsWith("//") ? [] : dependencyOf(key, text, scope, cite)
    )
  );
}

function workspaceOf(manifest: Tree): PackageWorkspace | undefined {
  const workspaces = manifest.get("workspaces");
  if (!workspaces.exists) return undefined;
  return {
    ecosystem: "npm",
    members: workspaces.get("packages").or(workspaces).texts,
    sharedVersions: [workspaces, manifest].flatMap(sharedVersionsOf),
    cite: workspaces.cite,
  };
}

function toolsOf(manifest: Tree): Tool[] {
  const tools: Tool[] = [];
  const pinned = manifest.get("packageManager").cited;
  if (pinned) {
    const [name, version] = splitAtVersion(pinned.value);
    tools.push({ name, version: version?.split("+")[0], manages: "npm", cite: pinned.cite });
  }
  for (const [field, engines] of manifest.get("devEngines").entries) {
    const engine = engines.items[0] ?? engines;
    const name = engine.get("name").text;
    const manages = field === "packageManager" ? "npm" : undefined;
    if (name) tools.push({ name, version: engine.get("version").text, manages, cite: engine.cite });
  }
  for (const [name, { text, cite }] of [...manifest.get("engines").entries, ...manifest.get("volta").entries]) {
    if (name !== "extends") tools.push({ name, version: text, cite });
  }
  return tools;
}
