/** C#'s expressions and types. The grammar spells both with the same names, so the place decides which is meant. */

import { concat, either, type Expr, instance, lastName, NULL, orElse, text, UNKNOWN } from "../expr.ts";
import {
  type Arguments,
  classLiteral,
  generic,
  literal,
  nullable,
  splitArguments,
  stringOf,
  typeName,
} from "../managed/reading.ts";
import { type FactBuilder, MOST_ITEMS, type Translators } from "../parsing/builder.ts";
import { asCall, asFunction } from "../parsing/handlers.ts";
import { childOfType, field, lineOf, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";

const DELEGATES = new Set(["Action", "Func", "Predicate"]);

export function expression(node: Node | null | undefined, file: FactBuilder): Expr {
  return file.translate(node, VALUES);
}

export function typeOf(node: Node | null | undefined, file: FactBuilder): Expr {
  return file.translate(node, TYPES);
}

/** The type in the field `type`; undefined for `var` and where there is none. */
export function declaredType(node: Node, file: FactBuilder): Expr | undefined {
  const type = field(node, "type");
  return type && type.type !== "implicit_type" ? typeOf(type, file) : undefined;
}

/** The `name` of the argument `name: value`. */
export function labelOf(argument: Node): Node | undefined {
  return childOfType(argument, ":") && argument.firstNamedChild!;
}

/** The arguments of a call or an attribute. In an attribute, `Name = value` is a named one too. */
export function argumentsOf(list: Node | undefined, file: FactBuilder): Arguments {
  return splitArguments(parts(list), (argument) => {
    const value = argument.lastNamedChild ?? argument.lastChild;
    const isProperty = argument.type === "attribute_argument" && value?.type === "assignment_expression";
    const name = isProperty ? field(value, "left") : labelOf(argument);
    return [name && file.text(name), expression(isProperty ? field(value, "right") : value, file)];
  });
}

function typeArguments(name: Node, file: FactBuilder): Expr[] {
  return name.type === "generic_name" ? parts(name.lastNamedChild).map((argument) => typeOf(argument, file)) : [];
}

/** The member that a plain or generic name spells. */
function memberOf(of: Expr, name: Node | undefined, file: FactBuilder): Expr {
  if (name?.type !== "generic_name") return file.member(of, name);
  return generic(file.member(of, name.firstNamedChild!), typeArguments(name, file));
}

function genericType(node: Node, file: FactBuilder): Expr {
  const name = file.text(node.firstNamedChild!);
  const args = typeArguments(node, file);
  if (!DELEGATES.has(name)) return generic(typeName(node.firstNamedChild!, file), args);
  const signature = file.functionAt(node);
  const facts = file.facts.functions[signature.index];
  facts.returns = name === "Func" ? args.pop() : NULL;
  facts.parameters = args.map((type) => file.declare("", { type }));
  return signature;
}

function qualifiedType(node: Node, file: FactBuilder): Expr {
  const qualifier = field(node, "qualifier")!, name = field(node, "name");
  const isDelegate = name?.type === "generic_name" && DELEGATES.has(file.text(name.firstNamedChild!)) &&
    /^(?:global::)?System$/.test(file.text(qualifier));
  return isDelegate ? genericType(name, file) : memberOf(typeOf(qualifier, file), name, file);
}

/** `nameof(a.b)` is the text `b`, and a task that is configured is still that task. */
function callResult(node: Node, file: FactBuilder): Expr {
  const callee = field(node, "function")!;
  const name = file.text(field(callee, "name") ?? callee.firstChild ?? callee);
  if (name === "ConfigureAwait") return expression(field(callee, "expression"), file);
  if (name !== "nameof") return file.callAt(node);
  return text(file.text(field(node, "arguments")!).slice(1, -1).split(".").at(-1)!.trim());
}

function binary(node: Node, file: FactBuilder): Expr {
  const operator = field(node, "operator")!.type;
  if (/^(?:[<>=!]=|[<>]|&&|\|\|)$/.test(operator)) return { is: "literal", value: "true" };
  if (operator !== "+" && operator !== "??") return UNKNOWN;
  const left = expression(field(node, "left"), file), right = expression(field(node, "right"), file);
  return operator === "+" ? concat([left, right]) : orElse(left, right);
}

function memberAccess(node: Node, file: FactBuilder): Expr {
  const of = expression(field(node, "expression"), file), member = memberOf(of, field(node, "name"), file);
  if (of.is === "name" && /^[A-Z]/.test(of.name)) of.qualifies = lastName(member);
  return member;
}

function conditionalAccess(node: Node, file: FactBuilder): Expr {
  const of = expression(field(node, "condition"), file);
  const binding = node.lastNamedChild!;
  return binding.type === "member_binding_expression"
    ? memberOf(of, field(binding, "name"), file)
    : { is: "element", of };
}

function elementAccess(node: Node, file: FactBuilder): Expr {
  const [key] = argumentsOf(field(node, "subscript"), file).args;
  return { is: "element", of: expression(field(node, "expression"), file), key };
}

function string(node: Node, file: FactBuilder): Expr {
  const pieces = parts(node).filter(({ type }) => /content|escape|^interpolation$/.test(type)).slice(0, MOST_ITEMS);
  const read = (piece: Node) =>
    piece.type === "interpolation" ? expression(parts(piece)[1], file) : stringOf(file.text(piece));
  return concat(pieces.length > 0 ? pieces.map(read) : [text("")]);
}

function list(node: Node, file: FactBuilder): Expr {
  return { is: "list", items: parts(node).slice(0, MOST_ITEMS).map((item) => expression(item, file)) };
}

const inner = (node: Node, file: FactBuilder) => expression(parts(node).at(-1) ?? node.lastChild, file);
const typed = (node: Node, file: FactBuilder) => instance(declaredType(node, file) ?? UNKNOWN);
const keyword = (node: Node, file: FactBuilder) => typeName(node, file);

const VALUES: Translators = {
  identifier: (node, file) => file.text(node) === "[]" ? { is: "list", items: [] } : file.name(node),
  generic_name: (node, file) => generic(file.name(node.firstNamedChild!), typeArguments(node, file)),
  predefined_type: keyword,
  qualified_name: typeOf,
  alias_qualified_name: typeOf,
  this: () => ({ is: "self" }),
  base: () => ({ is: "super" }),
  member_access_expression: memberAccess,
  conditional_access_expression: conditionalAccess,
  element_access_expression: elementAccess,
  invocation_expression: callResult,
  object_creation_expression: asCall,
  implicit_object_creation_expression: asCall,
  lambda_expression: asFunction,
  anonymous_method_expression: asFunction,
  cast_expression: typed,
  default_expression: typed,
  declaration_expression: typed,
  as_expression: (node, file) => instance(typeOf(field(node, "right"), file)),
  typeof_expression: (node, file) => classLiteral("Type", typeOf(field(node, "type"), file), lineOf(node)),
  array_creation_expression: (node, file) => ({
    is: "instance",
    type: typeOf(field(node, "type"), file),
    value: expression(childOfType(node, "initializer_expression"), file),
  }),
  implicit_array_creation_expression: inner,
  initializer_expression: list,
  element_binding_expression: list,
  tuple_expression: list,
  argument: inner,
  parenthesized_expression: inner,
  await_expression: inner,
  arrow_expression_clause: inner,
  with_expression: (node, file) => expression(node.firstChild, file),
  postfix_unary_expression: (node, file) => expression(node.firstChild, file),
  prefix_unary_expression: (node, file) => node.lastChild!.type.endsWith("_literal") ? literal(node, file) : UNKNOWN,
  conditional_expression: (node, file) =>
    either([expression(field(node, "consequence"), file), expression(field(node, "alternative"), file)]),
  binary_expression: binary,
  string_literal: string,
  raw_string_literal: string,
  interpolated_string_expression: string,
  verbatim_string_literal: (node, file) => stringOf(file.text(node).slice(2, -1)),
  character_literal: literal,
  integer_literal: literal,
  real_literal: literal,
  boolean_literal: literal,
  null_literal: () => NULL,
};

const wrapped = (node: Node, file: FactBuilder) => typeOf(field(node, "type"), file);

const TYPES: Translators = {
  identifier: keyword,
  predefined_type: (node, file) => file.text(node) === "void" ? NULL : typeName(node, file),
  generic_name: genericType,
  qualified_name: qualifiedType,
  alias_qualified_name: (node, file) => typeOf(field(node, "name"), file),
  array_type: (node, file) => ({ is: "collection", element: wrapped(node, file) }),
  tuple_type: (node, file) => ({ is: "list", items: parts(node).map((element) => wrapped(element, file)) }),
  nullable_type: (node, file) => nullable(wrapped(node, file)),
  ref_type: wrapped,
  scoped_type: wrapped,
  primary_constructor_base_type: wrapped,
};
