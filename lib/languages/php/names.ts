/**
 * PHP's names. A file alone says what each class name stands for in full, so each becomes a member of an import of its
 * namespace, whether or not a `use` announced it. Specifiers are dotted, as outside things are named everywhere.
 */

import { type Expr, type ExprOf, OWN_TYPE, UNKNOWN } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field, lineOf, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";

/** Classes, and functions and constants, are imported apart. */
type Sort = "class" | "value";

class FileNames {
  namespace: string[] = [];
  /** Full names by their alias. That of a class is in lower case, since its case does not matter. */
  readonly aliases = { class: new Map<string, string[]>(), value: new Map<string, string[]>() };
  /** Import indexes by full name. */
  readonly imports = new Map<string, number>();
}

const namesByFile = new WeakMap<FactBuilder, FileNames>();

function namesOf(file: FactBuilder): FileNames {
  if (!namesByFile.has(file)) namesByFile.set(file, new FileNames());
  return namesByFile.get(file)!;
}

const segmentsOf = (written: string) => written.split("\\").filter((segment) => segment !== "");

export function readNamespace(node: Node, file: FactBuilder): void {
  const names = namesOf(file), name = field(node, "name");
  names.namespace = name ? segmentsOf(file.text(name)) : [];
  names.aliases.class.clear();
  names.aliases.value.clear();
  file.facts.package ??= names.namespace.join(".");
}

export function readUse(node: Node, file: FactBuilder): void {
  const group = field(node, "body");
  const prefix = group ? segmentsOf(file.text(childOfType(node, "namespace_name")!)) : [];
  const clauses = parts(group ?? node).filter(({ type }) => type === "namespace_use_clause");
  for (const clause of clauses) {
    const full = [...prefix, ...segmentsOf(file.text(clause.firstNamedChild!))];
    const alias = file.text(field(clause, "alias") ?? clause.firstNamedChild!).split("\\").at(-1)!;
    const isValue = field(node, "type") ?? field(group ? clause : clauses[0], "type");
    namesOf(file).aliases[isValue ? "value" : "class"].set(isValue ? alias : alias.toLowerCase(), full);
    importOf(full, lineOf(clause), file);
  }
}

function importOf(full: string[], line: number, file: FactBuilder): ExprOf<"import"> {
  const { imports } = namesOf(file);
  const key = full.join(".");
  if (!imports.has(key)) {
    const names = [{ imported: full.at(-1)!, local: "", line }];
    imports.set(key, file.facts.imports.push({ specifier: full.slice(0, -1).join("."), line, names }) - 1);
  }
  return { is: "import", index: imports.get(key)! };
}

/** Undefined for a plain function or constant, which is of this namespace if that has one, and else global. */
function fullName(written: string, sort: Sort, file: FactBuilder): string[] | undefined {
  const { namespace, aliases } = namesOf(file);
  const [first, ...rest] = segmentsOf(written);
  if (written.startsWith("\\")) return [first, ...rest];
  if (rest.length === 0 && sort === "value") return aliases.value.get(first);
  const start = first === "namespace" ? namespace : aliases.class.get(first.toLowerCase());
  return [...start ?? [...namespace, first], ...rest];
}

/** `parent` is the base class, and passes over the traits that come before it. */
function parentAt(line: number, file: FactBuilder): Expr {
  const { type, hidesSelf } = file.scope;
  const bases = type === undefined || hidesSelf ? undefined : file.facts.definitions[type].bases;
  const base = bases?.find(({ relation }) => relation === "extends")?.type;
  return base?.is === "member" ? { ...base, line } : UNKNOWN;
}

/** What a name that is written at `line` refers to. */
export function reference(written: string, sort: Sort, line: number, file: FactBuilder): Expr {
  if (sort === "class" && /^(?:self|static)$/i.test(written)) return file.scope.hidesSelf ? UNKNOWN : OWN_TYPE;
  if (sort === "class" && /^parent$/i.test(written)) return parentAt(line, file);
  if (segmentsOf(written).length === 0) return UNKNOWN;
  const full = fullName(written, sort, file);
  if (!full) return { is: "name", name: written, line };
  return { is: "member", of: importOf(full, line, file), name: full.at(-1)!, line };
}
