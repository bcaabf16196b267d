/** Swift's expressions and types. */

import {
  concat,
  either,
  type Expr,
  type Field,
  instance,
  NULL,
  orElse,
  orNull,
  OWN_TYPE,
  present,
  text,
  UNKNOWN,
} from "../expr.ts";
import { type FactBuilder, MOST_ITEMS, type Translators } from "../parsing/builder.ts";
import { asLiteral } from "../parsing/handlers.ts";
import { childOfType, field, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { impliedMember } from "./implied_types.ts";

export function expression(node: Node | null | undefined, file: FactBuilder): Expr {
  return file.translate(node, TRANSLATORS);
}

/** The type written directly in `node`: the last, if there are several. */
export function typeIn(node: Node | undefined, file: FactBuilder): Expr | undefined {
  const type = parts(node).findLast(({ type }) => type.endsWith("_type") || type === "metatype");
  return type && expression(type, file);
}

/** A name without the backticks that let it be a keyword. */
export function nameOf(node: Node, file: FactBuilder): string {
  return file.text(node).replaceAll("`", "");
}

const OPERATION =
  /^(?:additive|multiplicative|prefix|try|await|infix|bitwise|open_start_range)_(?:expression|operation)$/;

/** What a `.name` or a call applies to. The grammar reads `a + b.c()` as `(a + b).c()`, and `!a.b()` likewise. */
export function operandOf(node: Node | null | undefined, file: FactBuilder): Expr {
  let operand = node;
  while (operand && OPERATION.test(operand.type) && !isImplicitMember(operand)) operand = operand.lastNamedChild;
  return expression(operand, file);
}

/** `.name`, whose type the surroundings give. */
function isImplicitMember(node: Node): boolean {
  return node.type === "prefix_expression" && node.firstChild!.type === ".";
}

export function isSubscript(call: Node, file: FactBuilder): boolean {
  return file.source[call.lastNamedChild!.startIndex] === "[";
}

function navigation(node: Node, file: FactBuilder): Expr {
  const operand = operandOf(node.firstNamedChild, file);
  const of = childOfType(node, "?") ? present(operand) : operand;
  const suffix = node.lastNamedChild?.lastNamedChild;
  if (!suffix || file.text(suffix) === "self") return of;
  if (suffix.type === "integer_literal") return { is: "item", of, position: Number(file.text(suffix)) };
  return file.member(of, suffix, nameOf(suffix, file));
}

/** The value of a whole expression. A chain with a `?` in it gives an optional, but only once it has ended. */
export function wholeValue(node: Node, file: FactBuilder): Expr {
  for (
    let link: Node | null = node;
    link && /^(?:navigation|call)_expression$/.test(link.type);
    link = link.firstNamedChild
  ) {
    if (childOfType(link, "?")) return orNull(expression(node, file));
  }
  return expression(node, file);
}

/** `try?` and `as?` give nothing where they fail. */
function attempted(value: Expr, operator: Node | null | undefined, file: FactBuilder): Expr {
  return operator && file.text(operator).endsWith("?") ? orNull(value) : value;
}

function callResult(node: Node, file: FactBuilder): Expr {
  if (!isSubscript(node, file)) {
    const callee = node.firstNamedChild!;
    // `[Box]()` makes a list.
    const element = callee.type === "array_literal" && expression(callee.firstNamedChild, file);
    return element ? instance({ is: "collection", element }) : file.callAt(node);
  }
  const key = field(node.lastNamedChild!.firstNamedChild?.firstNamedChild, "value");
  const of = operandOf(node.firstNamedChild, file);
  return key?.type.includes("range") ? of : { is: "element", of, key: expression(key, file) };
}

function string(node: Node, file: FactBuilder): Expr {
  return concat(
    parts(node).slice(0, MOST_ITEMS)
      .map((part) => part.type === "interpolated_expression" ? inner(part, file) : text(file.text(part))),
  );
}

function dictionary(node: Node, file: FactBuilder): Expr {
  const values = node.childrenForFieldName("value");
  const fields = node.childrenForFieldName("key").slice(0, MOST_ITEMS).map((keyNode, position): Field => {
    const key = expression(keyNode, file);
    return [key.is === "text" ? key.value : String(position), expression(values[position], file)];
  });
  return { is: "record", fields };
}

function namedType(node: Node, file: FactBuilder): Expr {
  let type: Expr | undefined;
  for (const part of parts(node).slice(0, 24)) {
    const name = nameOf(part, file);
    if (!type) type = name === "Self" ? file.self() : file.name(part, name);
    else if (part.type === "type_arguments") type = applied(type, parts(part).map((it) => expression(it, file)));
    else if (name === "Type") type = { is: "typeof", of: type };
    else type = file.member(type.is === "generic" ? type.of : type, part);
  }
  return type ?? UNKNOWN;
}

function applied(of: Expr, args: Expr[]): Expr {
  const name = of.is === "name" ? of.name : undefined;
  if (name === "Optional") return orNull(args[0] ?? UNKNOWN);
  if (name === "Array" || name === "Set" || name === "ArraySlice") {
    return { is: "collection", element: args[0] ?? UNKNOWN };
  }
  return { is: "generic", of, args };
}

const inner = (node: Node, file: FactBuilder) => expression(node.firstNamedChild, file);
const last = (node: Node, file: FactBuilder) => expression(node.lastNamedChild, file);
const all = (node: Node, file: FactBuilder) => parts(node).slice(0, MOST_ITEMS).map((it) => expression(it, file));
const tuple = (items: Expr[]): Expr => items.length === 1 ? items[0] : { is: "list", items };

const TRANSLATORS: Translators = {
  simple_identifier: (node, file) => {
    if (file.text(node) !== "Self") return file.name(node, nameOf(node, file));
    return file.scope.hidesSelf ? UNKNOWN : OWN_TYPE;
  },
  self_expression: (_, file) => file.enclosing?.isStatic && !file.scope.hidesSelf ? OWN_TYPE : file.self(),
  super_expression: (_, file) => file.scope.hidesSelf ? UNKNOWN : { is: "super" },
  navigation_expression: navigation,
  prefix_expression: (node, file) => {
    if (isImplicitMember(node)) return impliedMember(node, file);
    return node.firstChild!.type === "&" ? last(node, file) : UNKNOWN;
  },
  key_path_expression: (node, file) => node.firstNamedChild ? instance(file.name(node.firstNamedChild)) : UNKNOWN,
  postfix_expression: (node, file) => present(inner(node, file)),
  call_expression: callResult,
  constructor_expression: (node, file) => file.callAt(node),
  lambda_literal: (node, file) => file.functionAt(node),
  try_expression: (node, file) => attempted(last(node, file), childOfType(node, "try_operator"), file),
  await_expression: last,
  as_expression: (node, file) => attempted(instance(last(node, file)), childOfType(node, "as_operator"), file),
  tuple_expression: (node, file) => tuple(node.childrenForFieldName("value").map((it) => wholeValue(it, file))),
  nil_coalescing_expression: (node, file) => orElse(inner(node, file), expression(field(node, "if_nil"), file)),
  ternary_expression: (node, file) =>
    either([expression(field(node, "if_true"), file), expression(field(node, "if_false"), file)]),
  additive_expression: (node, file) => field(node, "op")?.type === "+" ? concat(all(node, file)) : UNKNOWN,
  array_literal: (node, file) => ({ is: "list", items: all(node, file) }),
  dictionary_literal: dictionary,
  line_string_literal: string,
  multi_line_string_literal: string,
  integer_literal: asLiteral,
  real_literal: asLiteral,
  boolean_literal: asLiteral,
  nil: () => NULL,

  user_type: namedType,
  optional_type: (node, file) => orNull(inner(node, file)),
  opaque_type: inner,
  existential_type: inner,
  protocol_composition_type: (node, file) => either(all(node, file)),
  array_type: (node, file) => ({ is: "collection", element: last(node, file) }),
  dictionary_type: (node, file) => ({ is: "collection", element: last(node, file), key: inner(node, file) }),
  tuple_type: (node, file) => tuple(parts(node).map((item) => typeIn(item, file) ?? UNKNOWN)),
  function_type: (node, file) => file.functionAt(node),
};
