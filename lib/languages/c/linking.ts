/** C and C++: a file sees what it includes, and a declaration there leads to the definition that is linked in. */

import { citeLine } from "../../base/cite.ts";
import { memoize } from "../../base/collections.ts";
import { folderOf, nameOf, withoutExtension } from "../../base/paths.ts";
import { isProductCode } from "../../files/types.ts";
import { Inclusions } from "../inclusion.ts";
import type { DeclaredEntryPoint, Family, LinkContext, LinkRules } from "../linking.ts";
import { resolveInclude } from "./includes.ts";
import { FileScope } from "./lookup.ts";
import { isHeader } from "./paths.ts";
import { Program } from "./program.ts";
import { C_SEMANTICS } from "./semantics.ts";

const IN_INCLUDE_FOLDER = /(?:^|\/)include\/(.+)$/;
const IS_INTERNAL = /(?:^|[/_.-])(?:internal|private|detail|impl)s?[/_.-]/;

export const C_FAMILY: Family = {
  name: "c",
  semantics: C_SEMANTICS,
  rules: cRules,
  scopeOf: ({ imports, definitions }) => [
    imports.map(({ specifier, names, typeOnly, isImplied }) => [specifier, names, typeOnly, isImplied]),
    [...new Set(definitions.map((definition) => definition.package))],
    definitions.flatMap(({ name, namingArgument }) => namingArgument === undefined ? [] : [name, namingArgument]),
    definitions.filter(({ name }) => name === "main").map((main) => ({ ...main, value: undefined })),
  ],
};

function cRules(context: LinkContext): LinkRules {
  const inclusions = new Inclusions(context);
  const program = new Program(context, inclusions);
  const scopeOf = memoize((path: string) => new FileScope(path, inclusions.seenFrom(path), program, context.sources));
  return {
    ecosystem: "system",
    offers: "definitions",
    scoping: {
      by: "declarations",
      lookUp(path, within, name, sort) {
        const localType = program.localType(path, within, name);
        if (localType) return { is: "definitions", places: [localType] };
        const namespace = within === undefined ? undefined : context.sources.get(path)!.definitions[within].package;
        const meaning = scopeOf(path).lookUp(namespace ?? "", name);
        if (meaning.is !== "external") return meaning;
        // The class itself may be generated, or unreadable.
        const places = program.siblingsOf(path, within, name);
        return places.length > 0 ? { is: "definitions", places } : sort === "field" ? { is: "unknown" } : meaning;
      },
      definitionOf: (declaration, from) => program.definitionOf(declaration, from),
      definitionsOf: (declaration) => program.definitionsOf(declaration),
    },
    resolve: (from, imported) => resolveInclude(from, imported, inclusions),
    entries: () => entriesOf(context, program),
  };
}

/** Each `main`, and the headers under `include/`. Without either, the code is a library of all its headers. */
function entriesOf({ sources, snapshot }: LinkContext, program: Program): DeclaredEntryPoint[] {
  const commands = [...sources.keys()].flatMap((path): DeclaredEntryPoint[] => {
    const main = program.mainOf(path);
    if (!main) return [];
    const stem = withoutExtension(nameOf(path));
    const folder = nameOf(folderOf(path));
    const name = stem === "main" && folder !== "" && folder !== "src" ? folder : stem;
    const cite = { path, start: main.start, end: main.end, symbol: "main" };
    return [{ kind: "command", name, path, start: "main", cite }];
  });
  const isProduct = (path: string) => isProductCode(snapshot.files.get(path)!);
  const headers = [...sources.keys()].filter((path) => isHeader(path) && isProduct(path) && !IS_INTERNAL.test(path));
  const installed = headers.filter((path) => IN_INCLUDE_FOLDER.test(path));
  const offered = installed.length > 0 || commands.some(({ path }) => isProduct(path)) ? installed : headers;
  const libraries = offered.map((path): DeclaredEntryPoint => {
    const name = IN_INCLUDE_FOLDER.exec(path)?.[1] ?? path;
    return { kind: "library", name, path, namespace: { target: path, files: [path] }, cite: citeLine(path, 1) };
  });
  return [...commands, ...libraries];
}
