/** The ways into a build module: its `main` functions, and the namespaces that a library offers. */

import { citeLine } from "../../base/cite.ts";
import { nameOf, withoutExtension } from "../../base/paths.ts";
import { isProductCode } from "../../files/types.ts";
import type { CodeFacts, Definition } from "../facts.ts";
import type { DeclaredEntryPoint, LinkContext } from "../linking.ts";
import { type DeclaredNamespaces, namespacesIn, qualified } from "./namespaces.ts";
import type { Projects } from "./projects.ts";

/** A module that starts in such a file is an application: its public classes are offered to nobody. */
const APPLICATION = /^(?:\w*Application|\w*App|Main|Program)$/;
const HIDDEN_NAMESPACE = /(?:^|\.)internal(?:\.|$)/i;

export function entriesOf(
  context: LinkContext,
  projects: Projects,
  namespaces: DeclaredNamespaces,
): DeclaredEntryPoint[] {
  const bySet = Map.groupBy(context.sources.keys(), projects.setOf);
  return [...bySet].filter(([set]) => !set.isTest).flatMap(([set, paths]) => {
    const commands = paths.flatMap((path) => commandIn(path, context.sources.get(path)!) ?? []);
    const shipped = paths.filter((path) => isProductCode(context.snapshot.files.get(path)!));
    const isApplication = commands.some(({ path }) => shipped.includes(path) && APPLICATION.test(stemOf(path)));
    const isClosed = isApplication || projects.packageOf(set)?.isPrivate;
    const entries = [...commands, ...isClosed ? [] : librariesIn(shipped, context, namespaces)];
    return entries.map((entry) => ({ ...entry, package: projects.packageOf(set) }));
  });
}

function stemOf(path: string): string {
  return withoutExtension(nameOf(path));
}

function isMain({ name, kind, isStatic }: Definition): boolean {
  return (name === "main" || name === "Main") && (kind === "function" || (kind === "method" && isStatic === true));
}

function commandIn(path: string, facts: CodeFacts): DeclaredEntryPoint | undefined {
  const name = qualified(facts.package ?? "", stemOf(path));
  if (facts.mainLine !== undefined) return { kind: "command", name, path, cite: citeLine(path, facts.mainLine) };
  const main = facts.definitions.find(isMain);
  if (!main) return undefined;
  let start = main.name;
  for (let { within } = main; within !== undefined; { within } = facts.definitions[within]) {
    start = `${facts.definitions[within].name}.${start}`;
  }
  return { kind: "command", name, path, start, cite: { path, start: main.start, end: main.end, symbol: main.name } };
}

function librariesIn(paths: string[], { sources }: LinkContext, namespaces: DeclaredNamespaces): DeclaredEntryPoint[] {
  const declared = paths.flatMap((path) => namespacesIn(sources.get(path)!).map((name) => ({ name, path })));
  return [...Map.groupBy(declared, ({ name }) => name)].flatMap(([name, members]): DeclaredEntryPoint[] => {
    if (name === "" || HIDDEN_NAMESPACE.test(name)) return [];
    const files = members.map(({ path }) => path);
    const isOffered = ({ within, visibility }: Definition) => within === undefined && visibility === "public";
    const offering = files.filter((path) => sources.get(path)!.definitions.some(isOffered));
    if (offering.length === 0) return [];
    const path = offering.find((it) => name.toLowerCase().endsWith(`.${stemOf(it).toLowerCase()}`)) ?? offering[0];
    const cite = citeLine(path, sources.get(path)!.definitions.find(isOffered)!.start);
    return [{ kind: "library", name, path, namespace: namespaces.part(name, files), cite }];
  });
}
