/** Go's expressions and types. The grammar cannot tell the two apart everywhere, so one table translates both. */

import { concat, type Expr, type Field, instance, NULL, text, UNKNOWN } from "../expr.ts";
import { type FactBuilder, MOST_ITEMS, type Translators } from "../parsing/builder.ts";
import { asLiteral, asName } from "../parsing/handlers.ts";
import { field, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";

/** Translates a value or a type. A pointer is taken for what it points at. */
export function expression(node: Node | null | undefined, file: FactBuilder): Expr {
  return file.translate(node, TRANSLATORS);
}

/** The content of a string literal. */
export function stringValue(node: Node, file: FactBuilder): string {
  return file.text(node).slice(1, -1);
}

/** The elements of `{…}`: those with a field's name, and the others. */
export function literalElements(body: Node | undefined, file: FactBuilder): { args: Expr[]; named: Field[] } {
  const args: Expr[] = [], named: Field[] = [];
  for (const element of parts(body).slice(0, MOST_ITEMS)) {
    if (element.type !== "keyed_element") args.push(expression(element, file));
    else {
      const key = file.text(field(element, "key")!).replace(/^"|"$/g, "");
      named.push([key.slice(0, 100), expression(field(element, "value"), file)]);
    }
  }
  return { args, named };
}

/** `{…}` as a record or a list. Table-driven tests hold megabytes of these, so plain data in them is dropped. */
function literalValue(node: Node | undefined, file: FactBuilder): Expr {
  const { args, named } = literalElements(node, file);
  const fields = named.filter(([, value]) => value.is !== "unknown" && value.is !== "literal");
  if (fields.length > 0) return { is: "record", fields };
  return args.some((item) => item.is !== "unknown" && item.is !== "literal") ? { is: "list", items: args } : UNKNOWN;
}

/** Whether a composite literal is of a slice, array or map, and so constructs no named type. */
export function isCollectionLiteral(node: Node): boolean {
  return /^(?:slice|array|implicit_length_array|map)_type$/.test(field(node, "type")!.type);
}

function compositeLiteral(node: Node, file: FactBuilder): Expr {
  if (!isCollectionLiteral(node)) return file.callAt(node);
  const type = expression(field(node, "type"), file);
  return { is: "instance", type, value: literalValue(field(node, "body"), file) };
}

/** `new(T)` and `make(T)` give a `T`, `new(value)` its value, and `append(list, …)` its list. */
function callResult(node: Node, file: FactBuilder): Expr {
  const callee = field(node, "function")!;
  const builtin = callee.endIndex - callee.startIndex <= "append".length ? file.text(callee) : undefined;
  if (builtin !== "new" && builtin !== "make" && builtin !== "append") return file.callAt(node);
  const first = field(node, "arguments")?.firstNamedChild;
  return /^type_|_type$/.test(first?.type ?? "") ? instance(expression(first, file)) : expression(first, file);
}

const inner = (node: Node, file: FactBuilder) => expression(node.firstNamedChild, file);
const string = (node: Node, file: FactBuilder) => text(stringValue(node, file));
const sequence = (node: Node, file: FactBuilder): Expr => ({
  is: "collection",
  element: expression(field(node, "element") ?? field(node, "value"), file),
});

const TRANSLATORS: Translators = {
  identifier: asName,
  type_identifier: asName,
  package_identifier: asName,
  selector_expression: (node, file) => file.member(expression(field(node, "operand"), file), field(node, "field")),
  qualified_type: (node, file) => file.member(expression(field(node, "package"), file), field(node, "name")),
  call_expression: callResult,
  type_conversion_expression: (node, file) =>
    field(node, "type")!.type === "generic_type" ? file.callAt(node) : instance(expression(field(node, "type"), file)),
  type_assertion_expression: (node, file) => instance(expression(field(node, "type"), file)),
  type_instantiation_expression: (node, file) => expression(field(node, "type"), file),
  composite_literal: compositeLiteral,
  literal_value: literalValue,
  literal_element: inner,
  func_literal: (node, file) => file.functionAt(node),
  function_type: (node, file) => file.functionAt(node),
  index_expression: (node, file) => ({ is: "element", of: expression(field(node, "operand"), file) }),
  slice_expression: (node, file) => expression(field(node, "operand"), file),
  unary_expression: (node, file) => {
    const operator = file.source[node.startIndex];
    if (!"&*<".includes(operator)) return UNKNOWN;
    const operand = expression(field(node, "operand"), file);
    return operator === "<" ? { is: "element", of: operand } : operand;
  },
  binary_expression: (node, file) =>
    field(node, "operator")!.type === "+"
      ? concat([expression(field(node, "left"), file), expression(field(node, "right"), file)])
      : UNKNOWN,
  parenthesized_expression: inner,
  variadic_argument: inner,
  interpreted_string_literal: string,
  raw_string_literal: string,
  int_literal: asLiteral,
  float_literal: asLiteral,
  true: asLiteral,
  false: asLiteral,
  nil: () => NULL,

  pointer_type: inner,
  parenthesized_type: inner,
  type_elem: inner,
  type_constraint: inner,
  slice_type: sequence,
  array_type: sequence,
  implicit_length_array_type: sequence,
  channel_type: sequence,
  map_type: (node, file) => ({
    is: "collection",
    element: expression(field(node, "value"), file),
    key: expression(field(node, "key"), file),
  }),
  generic_type: (node, file) => ({
    is: "generic",
    of: expression(field(node, "type"), file),
    args: parts(field(node, "type_arguments")).map((argument) => expression(argument, file)),
  }),
  struct_type: (node, file) => ({
    is: "record",
    fields: parts(node.firstNamedChild).flatMap((declaration) => {
      const type = expression(field(declaration, "type"), file);
      return declaration.childrenForFieldName("name").map((name): Field => [file.text(name), type]);
    }),
  }),
};
