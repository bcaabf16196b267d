/** Where Java's names stand. */

import type { References } from "../parsing/references.ts";
import { expression } from "./expressions.ts";

const NAMED = [
  "class_declaration",
  "record_declaration",
  "enum_declaration",
  "interface_declaration",
  "annotation_type_declaration",
  "annotation_type_element_declaration",
  "method_declaration",
  "constructor_declaration",
  "compact_constructor_declaration",
  "enum_constant",
  "variable_declarator",
  "formal_parameter",
  "catch_formal_parameter",
  "enhanced_for_statement",
  "instanceof_expression",
  "resource",
  "module_declaration",
];

export const REFERENCES: References = {
  types: [
    "identifier",
    "type_identifier",
    "field_access",
    "scoped_identifier",
    "scoped_type_identifier",
    "method_reference",
  ],
  translate: expression,
  declaring: [
    ...NAMED.map((type) => `${type}.name`),
    "package_declaration",
    "import_declaration",
    "type_parameter",
    "lambda_expression.parameters",
    "inferred_parameters",
    "type_pattern",
    "record_pattern_component",
    "labeled_statement",
    "break_statement",
    "continue_statement",
  ],
  writing: ["assignment_expression.left", "update_expression"],
  within: ["scoped_identifier"],
};
