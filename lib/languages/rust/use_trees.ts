/** What a Rust file takes from elsewhere: `use` trees, `extern crate`, and paths that are written out in full. */

import { type Import, type Visibility, WHOLE_MODULE } from "../facts.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field, lineOf, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { notesOn } from "./notes.ts";

const DEEPEST_TREE = 24;
/** The modules that a path leads through: `a::b` of `a::b::C::new`. */
const LEADING_MODULES = /^(?:::)?(?:[a-z_]\w*::)+/;

/** Whatever is narrower than `pub` and wider than its own module is `internal`. */
export function visibilityOf(node: Node, file: FactBuilder): Visibility {
  const modifier = childOfType(node, "visibility_modifier");
  const written = modifier ? file.text(modifier).replace(/\s/g, "") : "pub(self)";
  return written === "pub" ? "public" : written === "pub(self)" ? "private" : "internal";
}

/** Records an import where the reader stands. */
export function addImport(node: Node, draft: Partial<Import> & Pick<Import, "specifier">, file: FactBuilder): void {
  const { definition: within } = file.scope;
  file.facts.imports.push({ line: lineOf(node), names: [], within, isTest: file.enclosing?.isTest, ...draft });
}

/** Each leaf of a `use` tree becomes an import of its own, with its whole path. */
export function readUse(node: Node, isTest: true | undefined, file: FactBuilder): void {
  const shared = { visibility: visibilityOf(node, file), isTest };
  const joined = (prefix: string, rest: Node | undefined) =>
    [prefix, rest && file.text(rest).replace(/\s/g, "")].filter(Boolean).join("::");

  function readTree(tree: Node | undefined, prefix: string, depth: number): void {
    if (!tree || depth > DEEPEST_TREE) return;
    if (tree.type === "use_list") return parts(tree).forEach((branch) => readTree(branch, prefix, depth + 1));
    if (tree.type === "scoped_use_list") {
      const path = field(tree, "path");
      if (path && !/[A-Z]/.test(file.text(path))) file.spelled.account(path);
      return readTree(field(tree, "list"), joined(prefix, path), depth + 1);
    }
    if (tree.type === "use_wildcard") {
      return addImport(tree, { ...shared, specifier: joined(prefix, parts(tree)[0]), isWildcard: true }, file);
    }
    const alias = field(tree, "alias");
    const specifier = joined(prefix, alias ? field(tree, "path") : tree).replace(/::self$/, "");
    const local = alias ? file.text(alias) : specifier.split("::").at(-1)!;
    addImport(tree, { ...shared, specifier, names: bindingOf(local, tree) }, file);
    if (local === "_") return;
    const sort = /^[A-Z].*[a-z]/.test(local) ? "type" : "value";
    const value = { is: "name", name: local, line: lineOf(tree), sort } as const;
    file.facts.mentions.push({ value, within: file.scope.definition, role: "import" });
    const path = field(tree, "path");
    // A type that the path leads through is left to be found as text.
    const isThroughType = /(?:^|::)[A-Z]\w*::/.test(file.text(tree));
    file.spelled.account(isThroughType ? field(alias ? path : tree, "name") ?? tree : tree);
  }
  readTree(field(node, "argument"), "", 0);
}

/** With `#[macro_use]`, the crate's macros come into scope as well. */
export function readExternCrate(node: Node, takesMacros: boolean, file: FactBuilder): void {
  const name = file.text(field(node, "name")!);
  const names = bindingOf(file.text(field(node, "alias") ?? field(node, "name")!), node);
  const specifier = name === "self" ? "crate" : `::${name}`;
  addImport(node, { specifier, names, visibility: visibilityOf(node, file) }, file);
  if (takesMacros) addImport(node, { specifier, isWildcard: true, isImplied: true }, file);
}

function bindingOf(local: string, node: Node): Import["names"] {
  return local === "_" ? [] : [{ imported: WHOLE_MODULE, local, line: lineOf(node) }];
}

/** `crate::store::open()` depends on its module as much as a `use` would. Each such module is noted once. */
export function notePath(node: Node, file: FactBuilder): void {
  const specifier = LEADING_MODULES.exec(file.text(node).slice(0, 200))?.[0].slice(0, -"::".length);
  const { writtenPaths } = notesOn(file);
  const key = `${file.enclosing?.isTest} ${specifier}`;
  if (specifier === undefined || writtenPaths.has(key)) return;
  writtenPaths.add(key);
  addImport(node, { specifier }, file);
}
