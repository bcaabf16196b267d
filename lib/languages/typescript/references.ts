/** Where the names of JavaScript and TypeScript stand, and which fields the keys of literals and elements set. */

import { type Expr, UNKNOWN } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, parts } from "../parsing/nodes.ts";
import type { References } from "../parsing/references.ts";
import type { Node } from "../parsing/tree/node.ts";
import { literalType, memberOfType, propertiesType } from "./expected_types.ts";
import { expression, keyNameOf } from "./expressions.ts";
import { standIn } from "./local_functions.ts";
import { variableAt } from "./locals.ts";
import { typeOf } from "./types.ts";

const IN_TYPES = new Set(["type_identifier", "nested_type_identifier", "nested_identifier", "lookup_type"]);

export const REFERENCES: References = {
  types: [
    ...IN_TYPES,
    "identifier",
    "member_expression",
    "subscript_expression",
    "property_identifier",
    "private_property_identifier",
    "shorthand_property_identifier_pattern",
    "statement_identifier",
  ],
  translate(node, file) {
    if (IN_TYPES.has(node.type)) return typeOf(node, file)!;
    // `#size in other` asks for a field of the class around it.
    if (node.type === "private_property_identifier") return file.member(file.self(), node);
    return node.type === "subscript_expression" && !keyNameOf(field(node, "index")) ? UNKNOWN : expression(node, file);
  },
  declaring: [
    ...[
      "function_declaration",
      "generator_function_declaration",
      "function_signature",
      "function_expression",
      "generator_function",
      "class",
      "class_declaration",
      "abstract_class_declaration",
      "interface_declaration",
      "type_alias_declaration",
      "enum_declaration",
      "enum_body",
      "enum_assignment",
      "internal_module",
      "module",
      "method_definition",
      "method_signature",
      "abstract_method_signature",
      "public_field_definition",
      "property_signature",
      "index_signature",
      "mapped_type_clause",
      "type_parameter",
      "type_predicate",
      "variable_declarator",
      "required_parameter",
      "optional_parameter",
    ].map((type) => `${type}.name`),
    "required_parameter.pattern",
    "optional_parameter.pattern",
    "arrow_function.parameter",
    "catch_clause.parameter",
    "for_in_statement.left",
    "import_clause",
    "import_specifier",
    "import_require_clause",
    "namespace_import",
    "export_specifier",
    "namespace_export",
    "jsx_namespace_name",
    "labeled_statement.label",
    "break_statement",
    "continue_statement",
  ],
  writing: ["assignment_expression.left", "augmented_assignment_expression.left", "update_expression"],
  within: [
    "object_pattern",
    "array_pattern",
    "rest_pattern",
    "pair_pattern.value",
    "assignment_pattern.left",
    "object_assignment_pattern.left",
    "parenthesized_expression",
    "non_null_expression",
  ],
};

/** Notes the keys of an object literal. */
export function readKeys(object: Node, file: FactBuilder): void {
  for (const property of parts(object)) {
    const isShorthand = property.type === "shorthand_property_identifier";
    const key = isShorthand ? property : keyNameOf(field(property, "key") ?? field(property, "name"));
    if (!key) continue;
    const type = literalType(object, file);
    if (isShorthand) readShorthand(key, type, file);
    if (type || !isDefinition(property, file)) file.key(key, type ?? UNKNOWN);
    else file.spelled.account(key);
  }
}

/** Whether a property is a symbol's definition, or an export. */
function isDefinition(property: Node, file: FactBuilder): boolean {
  if (!file.isMember(property)) return false;
  return file.scope.definition === undefined || field(field(property, "value") ?? property, "body") !== undefined;
}

/** `{ save }` uses the variable. If that is a local function, it is what the field stands for. */
function readShorthand(key: Node, type: Expr | undefined, file: FactBuilder): void {
  const name = file.text(key), variable = variableAt(key, file);
  const local = file.scopes.declared(name, key.startIndex);
  const [value] = local === undefined ? [] : file.facts.locals[local].values;
  if (local === undefined || value?.is === "function") file.mention(variable);
  const within = type && value?.is === "function" ? file.facts.functions[value.index].within : undefined;
  if (within !== undefined && file.facts.definitions[within].name === name && file.facts.definitions[within].isLocal) {
    standIn(within, memberOfType(type!, name, key), file);
  }
}

/** Notes the attributes of a JSX element. Those of an HTML tag are no one's fields. */
export function readAttributes(element: Node, file: FactBuilder): void {
  const type = propertiesType(element, file);
  for (const attribute of element.childrenForFieldName("attribute")) {
    const key = attribute.firstNamedChild;
    if (key?.type !== "property_identifier") continue;
    if (type) file.key(key, type);
    else file.spelled.account(key);
  }
}
