/** The calls that C# makes for its operators and statements, and the places that they write. */

import { type Expr, UNKNOWN } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field, parts } from "../parsing/nodes.ts";
import type { Visitors } from "../parsing/syntax.ts";
import type { Node } from "../parsing/tree/node.ts";
import { argumentsOf, expression } from "./expressions.ts";

/** Notes that a `using` statement disposes of `value`. */
export function readDisposal(statement: Node, value: Expr, file: FactBuilder): void {
  file.operator(statement, value, childOfType(statement, "await") ? "await using" : "using", []);
}

function readUsing(node: Node, file: FactBuilder): void {
  file.openBlock(node);
  const [resource] = parts(node);
  if (resource.type !== "variable_declaration") readDisposal(node, expression(resource, file), file);
}

/** The type of either operand may declare the operator. */
function readBinary(node: Node, file: FactBuilder): void {
  const sign = field(node, "operator")!;
  if (/^(?:&&|\|\||\?\?=?)$/.test(sign.type)) return;
  const args = [field(node, "left"), field(node, "right")].map((it) => expression(it, file));
  const isCompound = node.type === "assignment_expression";
  if (isCompound) file.operator(sign, args[0], sign.type, [args[1]]);
  for (const operand of args) file.operator(sign, operand, isCompound ? sign.type.slice(0, -1) : sign.type, args);
}

function readUnary(node: Node, file: FactBuilder): void {
  const sign = node.children.find(({ isNamed }) => !isNamed)?.type ?? "";
  if (!/^(?:\+\+?|--?|~|!)$/.test(sign) || (sign === "!" && node.type === "postfix_unary_expression")) return;
  const operand = expression(node.firstNamedChild, file);
  if (sign.length === 2) file.write(operand);
  file.operator(node, operand, sign, [operand]);
}

function readAssignment(node: Node, file: FactBuilder): void {
  // The keys of initialisers and attributes are noted with their type.
  if (/^(?:initializer_expression|attribute_argument)$/.test(node.parent!.type)) return;
  const left = field(node, "left");
  if (left?.type !== "tuple_expression") file.write(expression(left, file));
  else {
    for (const part of parts(left)) file.write(expression(part, file));
    file.operator(node, expression(field(node, "right"), file), "()=", parts(left).map(() => UNKNOWN));
  }
  if (field(node, "operator")?.type !== "=") readBinary(node, file);
}

export const OPERATORS: Visitors = {
  using_statement: readUsing,
  binary_expression: readBinary,
  prefix_unary_expression: readUnary,
  postfix_unary_expression: readUnary,
  assignment_expression: readAssignment,
  element_access_expression: (node, file) =>
    file.operator(
      node,
      expression(field(node, "expression"), file),
      "[]",
      argumentsOf(field(node, "subscript"), file).args,
    ),
};
