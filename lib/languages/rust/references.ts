/** Where Rust's names stand, and the operators that call a trait's methods. */

import { type Expr, UNKNOWN } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, parts } from "../parsing/nodes.ts";
import type { References } from "../parsing/references.ts";
import type { Visitors } from "../parsing/syntax.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expression } from "./expressions.ts";
import { pathAmongTokens } from "./macros.ts";
import { type } from "./paths.ts";
import { OPERATOR_METHODS } from "./semantics.ts";

const NAMED = "mod struct union enum trait type const static function function_signature".split(" ");
const PATTERNS = "tuple tuple_struct slice or ref mut captured reference field".split(" ");

export const REFERENCES: References = {
  types: [
    "identifier",
    "type_identifier",
    "scoped_identifier",
    "scoped_type_identifier",
    "field_expression",
    "field_identifier",
    "shorthand_field_identifier",
  ],
  translate: reference,
  declaring: [
    ...NAMED.map((kind) => `${kind}_item.name`),
    ...PATTERNS.map((kind) => `${kind}_pattern`),
    "associated_type.name",
    "enum_variant.name",
    "field_declaration.name",
    "macro_definition.name",
    "type_parameter.name",
    "const_parameter.name",
    "parameter.pattern",
    "closure_parameters",
    "let_declaration.pattern",
    "let_condition.pattern",
    "for_expression.pattern",
    "extern_crate_declaration",
    "lifetime",
    "label",
    "attribute",
  ],
  writing: ["assignment_expression.left", "compound_assignment_expr.left"],
  within: ["tuple_expression", "parenthesized_expression"],
};

function reference(node: Node, file: FactBuilder): Expr {
  const parent = node.parent!;
  if (parent.type.startsWith("token_")) return pathAmongTokens(node, file);
  // What is left of a path is the start of one in a `use` or an attribute. `Item = T` names a trait's type.
  if (/^(?:scoped_|use_)/.test(parent.type) || (parent.type === "type_binding" && node.isInField("name"))) {
    return UNKNOWN;
  }
  return node.type.endsWith("type_identifier") ? type(node, file) : expression(node, file);
}

function noteOperator(node: Node, operand: Node | undefined, operator: string, file: FactBuilder): void {
  if (Object.hasOwn(OPERATOR_METHODS, operator)) file.operator(node, expression(operand, file), operator);
}

function readBinary(node: Node, file: FactBuilder): void {
  const operator = field(node, "operator")!;
  noteOperator(operator, field(node, "left"), operator.type, file);
}

function readIndex(node: Node, file: FactBuilder): void {
  const parent = node.parent!;
  const isChanged = (parent.type.includes("assignment") && node.isInField("left")) ||
    (parent.type === "reference_expression" && node.previousSibling?.type === "mutable_specifier");
  noteOperator(node, parts(node)[0], isChanged ? "[]=" : "[]", file);
}

export const OPERATORS: Visitors = {
  binary_expression: readBinary,
  compound_assignment_expr: readBinary,
  unary_expression: (node, file) => noteOperator(node, parts(node)[0], `${node.firstChild!.type}x`, file),
  index_expression: readIndex,
};
