import { folderOf, nameOf } from "../../base/paths.ts";
import { readJson } from "../../text/data/json.ts";
import type { Tree } from "../../text/data/tree.ts";
import { commonFields, packageAt } from "../package.ts";
import type { CatalogFacts, Dependency, PackageWorkspace, Task } from "../types.ts";
import { aliasesOf, dependencyOf, exportedEntries, sharedVersionsOf } from "./specifiers.ts";

/** Reads `deno.json`, `deno.jsonc` and `jsr.json`. The last only publishes, so it does not show that Deno is used. */
export function catalog(path: string, text: string): CatalogFacts {
  const manifest = readJson(path, text);
  const importMap = manifest.get("importMap").text;
  return {
    package: packageAt("npm", path, {
      ...commonFields(manifest),
      isPrivate: manifest.get("publish").text === "false" || manifest.get("private").text === "true",
      entries: exportedEntries(manifest.get("exports")),
      aliases: aliasesOf(manifest.get("imports")),
      dependencies: importedDependencies(manifest),
      includes: importMap ? [{ path: importMap, scope: "runtime" }] : undefined,
    }),
    workspace: workspaceOf(manifest),
    tasks: manifest.get("tasks").entries.map(([name, task]) => taskOf(name, task)),
    tools: nameOf(path) === "jsr.json" ? [] : [{ name: "deno", manages: "npm", cite: manifest.head }],
  };
}

/** The outside packages that the `imports` of a manifest or import map name. */
export function importedDependencies(map: Tree): Dependency[] {
  return map.get("imports").entries.flatMap(([key, { text, cite }]) =>
    text && /^(?:npm|jsr|https?|catalog):/.test(text) ? dependencyOf(key.replace(/\/$/, ""), text, "runtime", cite) : []
  );
}

/** A catalog serves the package beside it even where no workspace is listed. */
function workspaceOf(manifest: Tree): PackageWorkspace | undefined {
  const workspace = manifest.get("workspace");
  const { exists, cite } = workspace.or(manifest.get("catalog")).or(manifest.get("catalogs"));
  const members = workspace.get("members").or(workspace).texts;
  return exists ? { ecosystem: "npm", members, sharedVersions: sharedVersionsOf(manifest), cite } : undefined;
}

function taskOf(name: string, task: Tree): Task {
  const steps = task.get("dependencies").texts.map((other) => `deno task ${other}`);
  return {
    runner: "deno task",
    name,
    body: [...steps, ...task.get("command").or(task).texts].join(" && "),
    description: task.get("description").text,
    folder: folderOf(task.cite.path),
    cite: task.cite,
  };
}
