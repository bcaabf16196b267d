/** Where Swift's names stand, and the operators and subscripts that it calls. */

import { type Expr, UNKNOWN } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field } from "../parsing/nodes.ts";
import type { References } from "../parsing/references.ts";
import type { Visitors } from "../parsing/syntax.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expression, nameOf, operandOf } from "./expressions.ts";
import { caseInPattern } from "./implied_types.ts";
import { OPERATOR_METHODS } from "./semantics.ts";

export const REFERENCES: References = {
  types: ["simple_identifier", "type_identifier", "user_type", "navigation_expression", "prefix_expression"],
  translate: reference,
  declaring: [
    "function_declaration.name",
    "protocol_function_declaration.name",
    "enum_entry.name",
    "import_declaration",
    "call_suffix.name",
    "willset_clause",
    "didset_clause",
    "computed_setter",
    "if_statement.bound_identifier",
    "guard_statement.bound_identifier",
    "while_statement.bound_identifier",
  ],
  writing: ["directly_assignable_expression"],
  within: ["identifier", "tuple_expression"],
};

/** The grammar gives a type the same field as the name beside it, so these go by the node's own type. */
const DECLARES = /^(?:parameter|lambda_parameter|enum_type_parameters|tuple_type_item|macro_declaration)$/;

function reference(node: Node, file: FactBuilder): Expr {
  const parent = node.parent!;
  if (node.type === "type_identifier") {
    return parent.type === "key_path_expression" ? file.name(node) : declared(node, file);
  }
  if (node.type !== "simple_identifier") return expression(node, file);
  if (parent.type === "value_argument_label") return mayBeField(parent) ? UNKNOWN : declared(node, file);
  const next = node.nextSibling?.type;
  const isMatched = parent.type === "pattern" || /^(?:if|guard|while)_statement$/.test(parent.type);
  if (isMatched && node.previousSibling?.type === ".") return caseInPattern(node, file);
  const isLabel = next === ":" && (isMatched || /^(?:attribute|tuple_expression)$/.test(parent.type));
  const isCapture = next === "=" && parent.type === "capture_list_item";
  const isDeclared = DECLARES.test(parent.type) || (parent.type === "pattern" && !isCompared(parent));
  const isLoopLabel = /^(?:break|continue)$/.test(node.previousSibling?.type ?? "");
  if (isLabel || isLoopLabel || isCapture || isDeclared) return declared(node, file);
  return parent.type === "navigation_suffix" ? file.member(UNKNOWN, node, nameOf(node, file)) : expression(node, file);
}

/** The labels of `.init(…)` are left as text, since its type may have no initializer but that of its fields. */
function mayBeField(label: Node): boolean {
  const callee = label.parent?.parent?.parent?.previousSibling;
  return callee?.lastNamedChild?.text.endsWith("init") === true && !/^(?:self|super)\./.test(callee.text);
}

function declared(node: Node, file: FactBuilder): Expr {
  file.spelled.account(node);
  return UNKNOWN;
}

/** In a `case`, a name that no `let` binds is a value to compare with. */
function isCompared(pattern: Node): boolean {
  let node = pattern;
  for (; node.type === "pattern"; node = node.parent!) if (childOfType(node, "value_binding_pattern")) return false;
  return node.type === "switch_pattern";
}

const BINARY = /^(?:additive|multiplicative|equality|comparison|conjunction|disjunction|nil_coalescing)_expression$/;

function readOperator(node: Node, file: FactBuilder): void {
  const operator = field(node, "op") ?? field(node, "operator"), left = node.firstNamedChild;
  if (!operator || !left || !Object.hasOwn(OPERATOR_METHODS, operator.text)) return;
  // The grammar does not always nest operators by their precedence.
  const operand = left.type === "directly_assignable_expression" ? left.firstNamedChild : left;
  if (operand && !BINARY.test(operand.type)) file.operator(operator, operandOf(operand, file), operator.text);
}

export const OPERATORS: Visitors = Object.fromEntries(
  ["additive", "multiplicative", "equality", "comparison", "infix"].map((kind) => `${kind}_expression`).concat(
    "assignment",
  )
    .map((type) => [type, readOperator]),
);
