/** What Python's manifests have in common: requirement strings, names and entry points. */

import type { Cite } from "../../base/cite.ts";
import { joinPath } from "../../base/paths.ts";
import type { Tree } from "../../text/data/tree.ts";
import type { DeclaredEntry, Dependency } from "../types.ts";

const NAME_AND_EXTRAS = /^([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\]\s*)?(?=$|[(<>=!~@])/;

/** The form in which package indexes compare names: `Flask_Login` is `flask-login`. */
export function normalName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}

/** Reads `name[extra] >=1.0 ; marker` or `name @ url`. Undefined for anything else. */
export function parseRequirement(text: string, scope: string, cite: Cite): Dependency | undefined {
  const requirement = text.split(";", 1)[0].trim();
  const match = NAME_AND_EXTRAS.exec(requirement);
  if (!match) return undefined;
  const declared = requirement.slice(match[0].length).replace(/^@|[\s()]/g, "") || undefined;
  return { name: match[1], declared, scope, isLocal: declared?.startsWith("file:") || undefined, cite };
}

/** The requirements in a list of strings. */
export function requirementsIn(list: Tree, scope: string): Dependency[] {
  return (list.text ? [list] : list.items).flatMap(({ text, cite }) =>
    text && parseRequirement(text, scope, cite) || []
  );
}

/** The requirements in a table of extras or groups, each under its group's name. */
export function groupedRequirements(groups: Tree): Dependency[] {
  return groups.entries.flatMap(([group, list]) => requirementsIn(list, group));
}

/** The requirements in a table from name to version or details, as Poetry and Pipenv write them. */
export function tabledRequirements(table: Tree, scope: string): Dependency[] {
  return table.entries.filter(([name]) => name !== "python").map(([name, value]) => {
    const variants = value.items.length > 0 ? value.items : [value];
    const versions = variants.flatMap((one) => one.get("version").or(one.get("git")).or(one.get("url")).or(one).texts);
    return {
      name,
      declared: versions.join(" || ") || undefined,
      scope: value.get("optional").text === "true" ? "optional" : scope,
      isLocal: value.get("path").exists || undefined,
      cite: value.cite,
    };
  });
}

/** The command that runs `module:function [extra]`. */
export function commandEntry(name: string, target: string, cite: Cite): DeclaredEntry {
  return { kind: "command", name: name.trim(), targets: [target.split("[")[0].replace(/\s/g, "")], cite };
}

/** The commands in a list of `name = module:function` strings. */
export function listedCommands(list: Tree): DeclaredEntry[] {
  return (list.text ? [list] : list.items).flatMap(({ text = "", cite }) => {
    const [name, target] = text.split("=");
    return target ? commandEntry(name, target, cite) : [];
  });
}

/** The distinct folders below a package's root, from the ways that manifests write them. */
export function sourceRootsOf(folders: readonly string[]): string[] {
  return [...new Set(folders.map((folder) => joinPath(folder)))].filter((folder) => folder !== "");
}
