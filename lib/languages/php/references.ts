/** Where PHP's names stand, and for which syntax the language calls a method. */

import type { FactBuilder } from "../parsing/builder.ts";
import { field, isAssigned, parts } from "../parsing/nodes.ts";
import type { References } from "../parsing/references.ts";
import type { Visitors } from "../parsing/syntax.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expression } from "./expressions.ts";

export const REFERENCES: References = {
  types: [
    "name",
    "qualified_name",
    "relative_name",
    "variable_name",
    "member_access_expression",
    "nullsafe_member_access_expression",
    "scoped_property_access_expression",
    "class_constant_access_expression",
  ],
  translate: expression,
  declaring: [
    "namespace_name",
    "namespace_use_clause",
    "class_declaration.name",
    "interface_declaration.name",
    "trait_declaration.name",
    "enum_declaration.name",
    "enum_case.name",
    "function_definition.name",
    "method_declaration.name",
    "property_element.name",
    "simple_parameter.name",
    "variadic_parameter.name",
    "property_promotion_parameter.name",
    "static_variable_declaration.name",
    "goto_statement",
    "named_label_statement",
    "variable_name",
    // A type is read from its text.
    "named_type",
  ],
  writing: [
    "assignment_expression.left",
    "augmented_assignment_expression.left",
    "reference_assignment_expression.left",
    "update_expression",
    "unset_statement",
  ],
  within: ["list_literal", "by_ref"],
};

/** What a string holds, or is joined with, is turned into text. */
function readAsText(operands: readonly Node[], file: FactBuilder): void {
  for (const operand of operands) {
    if (operand.type === "variable_name" || operand.type.includes("member_")) {
      file.operator(operand, expression(operand, file), "text");
    }
  }
}

function readSubscript(node: Node, file: FactBuilder): void {
  const operator = isAssigned(node) ? "[]=" : node.parent!.type === "unset_statement" ? "unset" : "[]";
  file.operator(node, expression(node.firstNamedChild, file), operator);
  // The analyses look for `$_ENV["NAME"]`.
  if (operator === "[]") file.test(expression(node, file));
}

export const OPERATORS: Visitors = {
  subscript_expression: readSubscript,
  clone_expression: (node, file) => file.operator(node, expression(node.firstNamedChild, file), "clone"),
  echo_statement: (node, file) => readAsText(parts(node), file),
  encapsed_string: (node, file) => readAsText(parts(node), file),
  cast_expression: (node, file) => field(node, "type")?.text === "string" && readAsText(parts(node).slice(1), file),
};

export function readConcatenation(node: Node, file: FactBuilder): void {
  readAsText(parts(node), file);
}
