/** The expressions and types of C and C++. A pointer or a reference is taken for what it points at. */

import { concat, either, type Expr, type Field, instance, NULL, text, UNKNOWN } from "../expr.ts";
import { type FactBuilder, MOST_ITEMS, type Translators } from "../parsing/builder.ts";
import { asCall, asLiteral, asName } from "../parsing/handlers.ts";
import { field, parts, spanOf } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { isPlainC } from "./paths.ts";
import { spelling } from "./qualified.ts";

const POINTER = /^(?:std::|boost::)?(?:(?:unique|shared|weak|scoped|intrusive)_ptr|optional)$/;
const MAKES_POINTER = /^(?:std::|boost::)?make_(?:unique|shared)$/;
const SEQUENCE = /^(?:std::)?(?:vector|deque|list|array|span|queue|stack|(?:unordered_)?(?:multi)?set)$/;
const MAP = /^(?:std::)?(?:unordered_)?map$/;
const CAST = /^(?:static|dynamic|reinterpret|const)_cast$/;
const KEEPS_ITS_ARGUMENT = /^std::(?:move|forward)$/;
const DEEPEST_QUALIFICATION = 12;

/** Translates a value or a type. */
export function expression(node: Node | null | undefined, file: FactBuilder): Expr {
  return file.translate(node, TRANSLATORS);
}

/** The arguments in `(…)` or `{…}`. */
export function argumentsIn(list: Node | undefined, file: FactBuilder): Expr[] {
  return parts(list).slice(0, MOST_ITEMS).map((argument) => expression(argument, file));
}

/** The type of a smart pointer. It has only the ways to its target, whose members it does not share. */
export function pointerTo(target: Expr, node: Node, file: FactBuilder): Expr {
  const getter = { ...spanOf(node), within: file.scope.definition, parameters: [], results: [], returns: target };
  const index = file.facts.functions.push(getter) - 1;
  return { is: "record", fields: ["operator->", "get", "value"].map((name) => [name, { is: "function", index }]) };
}

/** `Box *`. Only in C++ does it matter that it is no `Box`. */
export function plainPointerTo(target: Expr, file: FactBuilder): Expr {
  const isNamed = target.is === "name" || target.is === "member" || target.is === "generic";
  if (isNamed && !isPlainC(file.path)) target.pointerDepth = (target.pointerDepth ?? 0) + 1;
  return target;
}

/** The type that `make_unique<T>` constructs. */
export function madeBy(callee: Expr): Expr | undefined {
  return callee.is === "generic" && MAKES_POINTER.test(spelling(callee)) ? callee.args[0] : undefined;
}

/** `name`, `name<…>` or `a::b<…>::name`, as a member of `outer` if there is one. */
function qualified(node: Node | undefined, file: FactBuilder, outer?: Expr, depth = 0): Expr {
  if (!node || depth > DEEPEST_QUALIFICATION) return UNKNOWN;
  if (node.type === "dependent_name") return qualified(node.firstNamedChild!, file, outer, depth + 1);
  const name = field(node, "name");
  if (node.type === "qualified_identifier") {
    const scope = field(node, "scope");
    if (scope) return qualified(name, file, qualified(scope, file, outer, depth + 1), depth + 1);
    const fromGlobal = qualified(name, file, undefined, depth + 1);
    let first = fromGlobal;
    while (first.is === "member" || first.is === "generic") first = first.of;
    if (first.is === "name") first.name = `::${first.name}`;
    return fromGlobal;
  }
  if (!name) return outer ? file.member(outer, node) : file.name(node);
  const args = argumentsIn(field(node, "arguments"), file);
  return { is: "generic", of: qualified(name, file, outer, depth + 1), args };
}

/** A name, where the standard library's pointers, containers and iterators are understood. */
function named(node: Node, file: FactBuilder): Expr {
  const expr = qualified(node, file);
  const container = expr.is === "member" && expr.name.endsWith("iterator") ? standard(expr.of, node, file) : undefined;
  if (container?.is !== "collection") return standard(expr, node, file);
  const { key, element } = container;
  return pointerTo(key ? { is: "record", fields: [["first", key], ["second", element]] } : element, node, file);
}

function standard(expr: Expr, node: Node, file: FactBuilder): Expr {
  if (expr.is !== "generic" || expr.args.length === 0) return expr;
  const template = spelling(expr);
  const [first, second = UNKNOWN] = expr.args;
  if (POINTER.test(template)) return pointerTo(first, node, file);
  // Without `std::`, `list` and `map` may well be the codebase's own.
  if (expr.of.is === "name" && template !== "vector") return expr;
  if (MAP.test(template)) return { is: "collection", key: first, element: second };
  return SEQUENCE.test(template) ? { is: "collection", element: first } : expr;
}

/** What `->` and `*` reach. */
function pointee(node: Node | undefined, file: FactBuilder): Expr {
  const of = expression(node, file);
  return of.is === "self" || of.is === "unknown" || isPlainC(file.path) ? of : { is: "entered", of };
}

function memberAccess(node: Node, file: FactBuilder): Expr {
  const object = field(node, "argument"), member = field(node, "field");
  // `object.Base::method` names the method by its class.
  if (member?.type === "qualified_identifier") return qualified(member, file);
  const isArrow = field(node, "operator")?.type === "->";
  return qualified(member, file, isArrow ? pointee(object, file) : expression(object, file));
}

function callResult(node: Node, file: FactBuilder): Expr {
  const written = field(node, "function")!;
  if (written.type !== "template_function" && written.type !== "qualified_identifier") return file.callAt(node);
  const callee = qualified(written, file);
  const made = madeBy(callee);
  if (made) return instance(pointerTo(made, node, file));
  if (KEEPS_ITS_ARGUMENT.test(spelling(callee))) return expression(parts(field(node, "arguments"))[0], file);
  return callee.is === "generic" && CAST.test(spelling(callee))
    ? instance(callee.args[0] ?? UNKNOWN)
    : file.callAt(node);
}

/** `{…}`. Tables of plain data are dropped. */
function initializer(node: Node, file: FactBuilder): Expr {
  const elements = parts(node).slice(0, MOST_ITEMS);
  const fields = elements.filter(({ type }) => type === "initializer_pair").map((pair): Field => [
    file.text(pair.firstNamedChild!).replace(/^\./, "").slice(0, 100),
    expression(field(pair, "value"), file),
  ]);
  if (fields.length > 0) return { is: "record", fields };
  const items = elements.map((element) => expression(element, file));
  return items.some(({ is }) => is !== "unknown" && is !== "literal") ? { is: "list", items } : UNKNOWN;
}

const inField = (name: string) => (node: Node, file: FactBuilder) => expression(field(node, name), file);
const last = (node: Node, file: FactBuilder) => expression(parts(node).at(-1), file);

const TRANSLATORS: Translators = {
  identifier: asName,
  type_identifier: asName,
  primitive_type: asName,
  sized_type_specifier: (node, file) => file.name(node, field(node, "type")?.text ?? "int"),
  qualified_identifier: named,
  template_type: named,
  template_function: named,
  dependent_type: last,
  type_descriptor(node, file) {
    let type = expression(field(node, "type"), file);
    for (let it = field(node, "declarator"); it?.type === "abstract_pointer_declarator"; it = field(it, "declarator")) {
      type = plainPointerTo(type, file);
    }
    return type;
  },
  struct_specifier: inField("name"),
  union_specifier: inField("name"),
  enum_specifier: inField("name"),
  class_specifier: inField("name"),

  this: (_, file) => file.self(),
  field_expression: memberAccess,
  call_expression: callResult,
  new_expression: asCall,
  compound_literal_expression: asCall,
  lambda_expression: (node, file) => file.functionAt(node),
  cast_expression: (node, file) => ({
    is: "instance",
    type: expression(field(node, "type"), file),
    value: field(node, "value")?.type === "identifier" ? expression(field(node, "value"), file) : undefined,
  }),
  pointer_expression: (node, file) =>
    (file.source[node.startIndex] === "*" ? pointee : expression)(field(node, "argument"), file),
  subscript_expression: (node, file) => ({ is: "element", of: expression(field(node, "argument"), file) }),
  conditional_expression: (node, file) =>
    either([expression(field(node, "consequence"), file), expression(field(node, "alternative"), file)]),
  parenthesized_expression: last,
  initializer_list: initializer,
  string_literal: (node, file) => text(file.text(node).replace(/^\w*"|"$/g, "")),
  concatenated_string: (node, file) => concat(argumentsIn(node, file)),
  number_literal: asLiteral,
  true: asLiteral,
  false: asLiteral,
  null: () => NULL,
};
