import { citeLine } from "../../base/cite.ts";
import { folderOf, joinPath } from "../../base/paths.ts";
import { packageAt } from "../package.ts";
import { type Call, readCalls } from "../readers/calls.ts";
import { labelled, stringsIn, withoutComments } from "../readers/statements.ts";
import type { CatalogFacts, DeclaredEntry, Dependency } from "../types.ts";
import { identityOf } from "./package_resolved.ts";

/** Reads the literal arguments of `Package.swift`, which is never run. */
export function catalog(path: string, text: string): CatalogFacts {
  const calls = readCalls(path, withoutComments(text));
  const named = (name: string) => calls.filter((call) => call.name === name);
  const [declaration] = named("Package");
  if (!declaration || !text.includes("PackageDescription")) return {};
  const name = labelled(declaration.text, "name"), cite = citeLine(path, declaration.cite.start);
  const tools = /^\/\/ ?swift-tools-version: ?([\d.]+)/i.exec(text)?.[1];
  const products = Map.groupBy(named("product"), ({ text }) => labelled(text, "package")?.toLowerCase());
  return {
    package: packageAt("swift", path, {
      name: name ? { value: name, cite: { ...cite, end: Math.min(cite.start + 1, declaration.cite.end) } } : undefined,
      entries: named("executableTarget").flatMap(commandOf),
      dependencies: named("package").flatMap(dependencyOf).map((dependency) => ({
        ...dependency,
        provides: products.get(dependency.name)?.flatMap(({ text }) => labelled(text, "name") ?? []),
      })),
      manager: { name: "swift", folder: folderOf(path), cite },
    }),
    tools: tools ? [{ name: "swift", version: `>=${tools}`, cite: citeLine(path, 1) }] : [],
  };
}

function commandOf({ text, cite }: Call): DeclaredEntry[] {
  const name = labelled(text, "name");
  return name ? [{ kind: "command", name, targets: [labelled(text, "path") ?? joinPath("Sources", name)], cite }] : [];
}

function dependencyOf({ text, cite }: Call): Dependency[] {
  const folder = labelled(text, "path"), location = labelled(text, "url") ?? labelled(text, "id") ?? folder;
  if (!location) return [];
  const strings = stringsIn(text), [lowest, highest] = strings.slice(strings.indexOf(location) + 1);
  const operator = text.includes("upToNextMinor") ? "~" : /\bfrom\s*:/.test(text) ? "^" : "";
  const declared = highest ? `${lowest}${text.includes("..<") ? "..<" : "..."}${highest}` : lowest && operator + lowest;
  return [{ name: identityOf(location), declared, scope: "runtime", isLocal: folder ? true : undefined, cite }];
}
