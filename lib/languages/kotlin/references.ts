/** Where Kotlin's names stand, and the calls that its operators make. */

import { type Expr, UNKNOWN } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field, parts } from "../parsing/nodes.ts";
import type { References } from "../parsing/references.ts";
import type { Visitors } from "../parsing/syntax.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expression, nameOf } from "./expressions.ts";

export const REFERENCES: References = {
  types: ["identifier", "navigation_expression", "user_type"],
  translate: reference,
  declaring: [
    "qualified_identifier",
    "import",
    "class_declaration.name",
    "object_declaration.name",
    "companion_object.name",
    "function_declaration.name",
    "type_alias.type",
    "type_parameter",
    "enum_entry",
    "parameter",
    "variable_declaration",
    "setter",
    "catch_block",
    "return_expression.label",
  ],
  writing: ["assignment.left"],
};

/** The grammar reads the label of `break@outer` as an expression. */
function reference(node: Node, file: FactBuilder): Expr {
  const isLabel = node.parent!.type === "labeled_expression" && /^(?:break|continue)@/.test(file.text(node.parent!));
  if (!isLabel) return expression(node, file);
  file.spelled.account(node);
  return UNKNOWN;
}

/** Notes the names of the arguments in `list`. Those of a data class's `copy` are properties of what is `copied`. */
export function readLabels(call: Node, list: Node | undefined, file: FactBuilder, copied?: Node): void {
  for (const argument of parts(list).filter((it) => childOfType(it, "="))) {
    const label = argument.firstNamedChild!, name = nameOf(label, file);
    if (copied) file.write(file.member(expression(copied, file), label, name));
    else file.label(label, file.callAt(call), name);
  }
}

function operate(sign: Node, operand: Node | undefined, operator: string, args: Node[], file: FactBuilder): void {
  file.operator(sign, expression(operand, file), operator, args.map((arg) => expression(arg, file)));
}

function readBinary(node: Node, file: FactBuilder): void {
  const [left, right] = parts(node);
  const sign = node.children.find(({ isNamed }) => !isNamed);
  // A comparison with `null` calls nothing.
  if (!sign || !right || !/^(?:[-+*/%<>]|[<>=!]=|\.\.<?)$/.test(sign.type) || file.text(right) === "null") return;
  operate(sign, left, sign.type, [right], file);
}

/** The grammar binds a prefix tighter than the members and calls after it, so `--a.b` is the whole `a.b`. */
function readUnary(node: Node, file: FactBuilder): void {
  const sign = field(node, "operator");
  if (!sign || sign.type === "!!") return;
  let operand = node;
  const continues = ({ parent, startIndex }: Node) =>
    /^(?:navigation|call|index)_expression$/.test(parent!.type) && parent!.startIndex === startIndex;
  while (sign.startIndex === node.startIndex && continues(operand)) operand = operand.parent!;
  if (field(node, "argument")?.type.endsWith("_literal")) return;
  const value: Expr = expression(operand, file);
  if (sign.type === "++" || sign.type === "--") file.write(value);
  file.operator(sign, value, `unary ${sign.type}`, []);
}

function readIndex(node: Node, file: FactBuilder): void {
  const [indexed, ...keys] = parts(node);
  const assignment = node.parent!.type === "assignment" && node.isInField("left") ? node.parent! : undefined;
  if (field(assignment, "operator")?.type !== "=") operate(node, indexed, "[]", keys, file);
  if (assignment) operate(node, indexed, "[]=", [...keys, parts(assignment).at(-1)!], file);
}

function readAssignment(node: Node, file: FactBuilder): void {
  const sign = field(node, "operator");
  if (sign && sign.type !== "=") operate(sign, field(node, "left"), sign.type, parts(node).slice(1), file);
}

export const OPERATORS: Visitors = {
  binary_expression: readBinary,
  range_expression: readBinary,
  unary_expression: readUnary,
  index_expression: readIndex,
  assignment: readAssignment,
  in_expression: (node, file) => operate(node, field(node, "right"), "in", parts(node).slice(0, 1), file),
  property_delegate: (node, file) =>
    file.operator(node, expression(parts(node)[0], file), childOfType(node.parent, "var") ? "var by" : "by"),
};
