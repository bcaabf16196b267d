/** Java's expressions and types. */

import { concat, either, type Expr, instance, NULL, UNKNOWN } from "../expr.ts";
import {
  classLiteral,
  generic,
  literal,
  stringOf,
  superAt,
  thisAt,
  typeName,
  withReceivers,
} from "../managed/reading.ts";
import { type FactBuilder, MOST_ITEMS, type Translators } from "../parsing/builder.ts";
import { asCall } from "../parsing/handlers.ts";
import { field, lineOf, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";

/** Translates a value or a type. */
export function expression(node: Node | null | undefined, file: FactBuilder): Expr {
  return file.translate(node, TRANSLATORS);
}

/** Translates each named child of `node`. */
export function expressions(node: Node | undefined, file: FactBuilder): Expr[] {
  return parts(node).slice(0, MOST_ITEMS).map((part) => expression(part, file));
}

/** An array of `element`, once for each `[]` among the `dimensions`. */
export function arrayOf(element: Expr, dimensions: Node | undefined, file: FactBuilder): Expr {
  const depth = dimensions ? Math.min(file.text(dimensions).split("[").length - 1, 8) : 0;
  return Array.from({ length: depth }).reduce<Expr>((element) => ({ is: "collection", element }), element);
}

/** `Outer.this` is an instance of `Outer`, and anything else a member. */
function fieldAccess(node: Node, file: FactBuilder): Expr {
  const object = expression(field(node, "object"), file);
  const name = field(node, "field");
  return name?.type === "this" ? instance(object) : file.member(object, name);
}

function arrayCreation(node: Node, file: FactBuilder): Expr {
  const element = expression(field(node, "type"), file);
  const type = node.childrenForFieldName("dimensions").reduce((inner, size) => arrayOf(inner, size, file), element);
  return { is: "instance", type, value: expression(field(node, "value"), file) };
}

function binary(node: Node, file: FactBuilder): Expr {
  const operator = field(node, "operator")!.type;
  if (/^(?:[<>=!]=|[<>]|&&|\|\|)$/.test(operator)) return { is: "literal", value: "true" };
  if (operator !== "+") return UNKNOWN;
  return concat([expression(field(node, "left"), file), expression(field(node, "right"), file)]);
}

/** A sign leaves a number what it is. */
function unary(node: Node, file: FactBuilder): Expr {
  return field(node, "operand")?.type.endsWith("_literal") ? literal(node, file) : UNKNOWN;
}

function methodReference(node: Node, file: FactBuilder): Expr {
  const [owner, ...rest] = parts(node);
  const name = rest.findLast(({ type }) => type === "identifier");
  const of = expression(owner, file);
  const member = file.member(of, name);
  return member.is === "member" ? Object.assign(member, { sort: "method" as const }) : UNKNOWN;
}

/** The qualified name of a record in a pattern has been made one identifier. */
function identifier(node: Node, file: FactBuilder): Expr {
  if (node.parent?.type !== "record_pattern") return withReceivers(file.name(node), file);
  const [first, ...rest] = file.text(node).split(".");
  return rest.reduce<Expr>((of, name) => file.member(of, node, name), typeName(node, file, first));
}

const last = (node: Node, file: FactBuilder) => expression(parts(node).at(-1), file);
const list = (node: Node, file: FactBuilder): Expr => ({ is: "list", items: expressions(node, file) });
const named = (node: Node, file: FactBuilder) => typeName(node, file);
const qualified = (node: Node, file: FactBuilder) =>
  file.member(expression(node.firstNamedChild, file), node.lastNamedChild!);

const TRANSLATORS: Translators = {
  identifier,
  scoped_identifier: qualified,
  this: thisAt,
  super: (_, file) => superAt(file),
  field_access: fieldAccess,
  method_invocation: asCall,
  object_creation_expression: asCall,
  annotation: asCall,
  marker_annotation: (node, file) => expression(field(node, "name"), file),
  lambda_expression: (node, file) => file.functionAt(node),
  method_reference: methodReference,
  cast_expression: (node, file) => instance(expression(field(node, "type"), file)),
  class_literal: (node, file) => classLiteral("Class", expression(node.firstNamedChild, file), lineOf(node)),
  array_access: (node, file) => ({ is: "element", of: expression(field(node, "array"), file) }),
  array_creation_expression: arrayCreation,
  array_initializer: list,
  element_value_array_initializer: list,
  parenthesized_expression: last,
  assignment_expression: (node, file) => expression(field(node, "left"), file),
  ternary_expression: (node, file) =>
    either([expression(field(node, "consequence"), file), expression(field(node, "alternative"), file)]),
  binary_expression: binary,
  unary_expression: unary,
  update_expression: last,
  string_literal: (node, file) => stringOf(parts(node).map((part) => file.text(part)).join("")),
  character_literal: literal,
  decimal_integer_literal: literal,
  hex_integer_literal: literal,
  decimal_floating_point_literal: literal,
  true: literal,
  false: literal,
  null_literal: () => NULL,

  type_identifier: named,
  integral_type: named,
  floating_point_type: named,
  boolean_type: named,
  void_type: () => NULL,
  scoped_type_identifier: qualified,
  generic_type: (node, file) =>
    generic(expression(node.firstNamedChild, file), expressions(node.lastNamedChild!, file)),
  array_type: (node, file) => arrayOf(expression(field(node, "element"), file), field(node, "dimensions"), file),
  annotated_type: last,
  wildcard: (node, file) => parts(node).some(({ type }) => type === "super") ? UNKNOWN : last(node, file),
  catch_type: (node, file) => either(expressions(node, file)),
};
