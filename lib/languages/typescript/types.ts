/** TypeScript's types. */

import { either, type Expr, type Field, NULL, UNKNOWN } from "../expr.ts";
import type { FactBuilder, Translators } from "../parsing/builder.ts";
import { asName } from "../parsing/handlers.ts";
import { field, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";

/** Built-in types whose members are, for our purposes, those of their first argument. */
const WRAPPERS = new Set(["Promise", "PromiseLike", "Awaited", "Readonly", "Partial", "Required", "NonNullable"]);
const NARROWERS = new Set(["Omit", "Pick", "Exclude"]);
const LISTS = new Set(["Array", "ReadonlyArray", "Set", "ReadonlySet", "Iterable", "AsyncIterable", "Generator"]);
const MAPS = new Set(["Map", "ReadonlyMap", "WeakMap", "Record"]);

/** Translates a type or an annotation; undefined where none is written. */
export function typeOf(node: Node | null | undefined, file: FactBuilder): Expr | undefined {
  return node ? type(node, file) : undefined;
}

function type(node: Node | null | undefined, file: FactBuilder): Expr {
  return file.translate(node, TRANSLATORS);
}

/** Declares `<T extends Bound = Default>`. */
export function declareTypeParameters(node: Node, file: FactBuilder): void {
  parts(field(node, "type_parameters")).forEach((parameter, typeParameter) => {
    const name = field(parameter, "name");
    const bound = field(parameter, "constraint") ?? field(parameter, "value");
    if (name) file.declare(file.text(name), { type: typeOf(bound, file), typeParameter });
  });
}

function generic(node: Node, file: FactBuilder): Expr {
  const of = type(field(node, "name"), file);
  const args = parts(field(node, "type_arguments")).map((argument) => type(argument, file));
  const [first = UNKNOWN, second = UNKNOWN] = args;
  const name = of.is === "name" ? of.name : "";
  if (WRAPPERS.has(name) || NARROWERS.has(name)) return first;
  if (LISTS.has(name)) return { is: "collection", element: first };
  if (MAPS.has(name)) return { is: "collection", key: first, element: second };
  if (name === "InstanceType" && first.is === "typeof") return first.of;
  if (name === "ReturnType") return { is: "result", of: first };
  return { is: "generic", of, args };
}

function objectType(node: Node, file: FactBuilder): Expr {
  const fields: Field[] = [];
  for (const member of parts(node)) {
    if (member.type === "index_signature") return { is: "collection", element: type(field(member, "type"), file) };
    if (member.type === "call_signature") return callSignatures(node, file);
    const name = field(member, "name");
    if (!name) continue;
    const isMethod = member.type === "method_signature";
    fields.push([file.text(name), isMethod ? file.functionAt(member) : type(field(member, "type"), file)]);
  }
  return { is: "record", fields };
}

/** A type that can be called is its first signature, which lists the others. */
function callSignatures(node: Node, file: FactBuilder): Expr {
  const [first, ...others] = parts(node).filter(({ type }) => type === "call_signature")
    .map((signature) => file.functionAt(signature));
  if (others.length > 0) file.facts.functions[first.index].overloads = others.map(({ index }) => index);
  return first;
}

/** `Box["lid"]` is the type of a member, and `Boxes[number]` that of an element. */
function lookup(node: Node, file: FactBuilder): Expr {
  const [object, key] = parts(node);
  const of: Expr = { is: "instance", type: type(object, file) };
  const name = key?.firstNamedChild?.type === "string" ? key.firstNamedChild.firstNamedChild : undefined;
  return { is: "typeof", of: name ? file.member(of, name) : { is: "element", of } };
}

/** A long union nests to the left, one level for each option. */
function union(node: Node, file: FactBuilder): Expr {
  const options: Expr[] = [];
  let rest: Node | undefined = node;
  while (rest?.type === node.type) {
    const sides: Node[] = parts(rest);
    options.push(type(sides.at(-1), file));
    rest = sides.length > 1 ? sides[0] : undefined;
  }
  if (rest) options.push(type(rest, file));
  return either(options.reverse().filter((option) => option.is !== "literal"));
}

const inner = (node: Node, file: FactBuilder) => type(parts(node)[0], file);
const qualified = (node: Node, file: FactBuilder) => file.member(inner(node, file), node.lastNamedChild!);

const TRANSLATORS: Translators = {
  type_annotation: inner,
  constraint: inner,
  default_type: inner,
  parenthesized_type: inner,
  readonly_type: inner,
  optional_type: inner,
  type_identifier: asName,
  identifier: asName,
  nested_type_identifier: qualified,
  nested_identifier: qualified,
  member_expression: qualified,
  call_expression: (node, file) => {
    const specifier = field(node, "arguments")?.firstNamedChild;
    if (field(node, "function")?.type !== "import" || specifier?.type !== "string") return UNKNOWN;
    return file.importAt(node, { specifier: file.text(specifier).slice(1, -1), typeOnly: true });
  },
  generic_type: generic,
  array_type: (node, file) => ({ is: "collection", element: inner(node, file) }),
  tuple_type: (node, file) => ({ is: "list", items: parts(node).map((item) => type(item, file)) }),
  required_parameter: (node, file) => type(field(node, "type"), file),
  optional_parameter: (node, file) => type(field(node, "type"), file),
  union_type: union,
  intersection_type: union,
  conditional_type: (node, file) =>
    either([type(field(node, "consequence"), file), type(field(node, "alternative"), file)]),
  object_type: objectType,
  interface_body: objectType,
  function_type: (node, file) => file.functionAt(node),
  constructor_type: (node, file) => file.functionAt(node),
  type_query: (node, file) => ({ is: "typeof", of: inner(node, file) }),
  lookup_type: lookup,
  this_type: (_, file) => file.self(),
  this: (_, file) => file.self(),
  literal_type: () => NULL,
  predefined_type: (node, file) => /^(?:any|unknown)$/.test(file.text(node)) ? UNKNOWN : NULL,
};
