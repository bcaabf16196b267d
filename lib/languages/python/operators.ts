/** The syntax and built-in functions for which Python calls a special method. `semantics.ts` says which one. */

import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expression } from "./expressions.ts";
import { SPECIAL_METHODS } from "./semantics.ts";

/** These are never an object of the codebase, so the operator falls to the other operand. */
const CONSTANTS = new Set(["integer", "float", "string", "list", "tuple", "set", "dictionary"]);

/** Notes that `operator` is applied to `operand`, if some method stands behind it. */
export function applyOperator(operator: string, operand: Node | undefined, file: FactBuilder): void {
  if (!operand || CONSTANTS.has(operand.type) || !Object.hasOwn(SPECIAL_METHODS, operator)) return;
  file.operator(operand, expression(operand, file), operator);
}

export function readBinaryOperator(node: Node, file: FactBuilder): void {
  const left = field(node, "left")!, operator = field(node, "operator")!.type;
  if (CONSTANTS.has(left.type)) applyOperator(`reflected ${operator}`, field(node, "right"), file);
  else if (node.parent!.type !== "type") applyOperator(operator, left, file);
}

/** A chain such as `a < b < c` has an operator between each two operands. */
export function readComparisonOperators(node: Node, file: FactBuilder): void {
  const operands = parts(node);
  node.childrenForFieldName("operators").forEach(({ type }, position) => {
    if (type.endsWith("in")) applyOperator("in", operands[position + 1], file);
    else applyOperator(type, operands[position], file);
  });
}

/** `box[key]`, which an assignment or `del` around it turns into another method. */
export function readSubscript(node: Node, file: FactBuilder): void {
  const box = field(node, "value"), parent = node.parent!;
  const holder = /^(?:pattern|expression)_list$|^tuple_pattern$/.test(parent.type) ? parent : node;
  if (holder.parent!.type === "delete_statement") return applyOperator("del []", box, file);
  const isAssigned = holder.parent!.type.endsWith("assignment") && holder.isInField("left");
  if (isAssigned) applyOperator("[]=", box, file);
  if (!isAssigned || parent.type === "augmented_assignment") applyOperator("[]", box, file);
}

export function readWithItem(node: Node, file: FactBuilder): void {
  const value = field(node, "value");
  const manager = value?.type === "as_pattern" ? parts(value)[0] : value;
  applyOperator(childOfType(node.parent!.parent, "async") ? "async with" : "with", manager, file);
}

/** `len(box)` and its like. */
export function readBuiltinCall(call: Node, file: FactBuilder): void {
  const callee = field(call, "function")!;
  if (callee.type === "identifier") applyOperator(`${file.text(callee)}()`, parts(field(call, "arguments"))[0], file);
}

/** `{box}` or `{box!r}` in an f-string. A t-string converts nothing. */
export function readInterpolation(node: Node, file: FactBuilder): void {
  if (/t/i.test(file.text(node.parent!.firstChild!))) return;
  const isRepr = /[ra]/.test(childOfType(node, "type_conversion")?.text ?? "");
  applyOperator(isRepr ? "repr()" : "format()", field(node, "expression"), file);
}
