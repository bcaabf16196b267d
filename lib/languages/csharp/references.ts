/** Where C#'s names stand, and which members its initialisers, patterns and named arguments mean. */

import { type Expr, instance, UNKNOWN } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field, parts } from "../parsing/nodes.ts";
import type { References } from "../parsing/references.ts";
import type { Visitors } from "../parsing/syntax.ts";
import type { Node } from "../parsing/tree/node.ts";
import { declaredType, expression, labelOf, typeOf } from "./expressions.ts";

const NAMED = [
  "namespace_declaration",
  "file_scoped_namespace_declaration",
  "class_declaration",
  "record_declaration",
  "struct_declaration",
  "interface_declaration",
  "enum_declaration",
  "delegate_declaration",
  "enum_member_declaration",
  "method_declaration",
  "constructor_declaration",
  "destructor_declaration",
  "property_declaration",
  "event_declaration",
  "local_function_statement",
  "variable_declarator",
  "parameter",
  "parameter_list",
  "bracketed_parameter_list",
  "type_parameter",
  "tuple_element",
];

/** The nodes whose names are all of types. */
const OF_TYPES =
  /^(?:type_argument_list|base_list|explicit_interface_specifier|type_parameter_constraints_clause|qualified_name)$/;
const IDENTIFIERS = new Set(["identifier"]);
/** Deeper initialisers and patterns are left to be searched as text. */
const DEEPEST_NESTING = 8;

export const REFERENCES: References = {
  types: ["identifier", "member_access_expression", "conditional_access_expression", "qualified_name"],
  translate(node, file) {
    const whole = node.parent!.type === "generic_name" ? node.parent! : node;
    // A key that no visitor has tied to its type is not a name in scope.
    if (node.parent!.type === "assignment_expression" && node.isInField("left")) return UNKNOWN;
    const isType = whole.isInField("type") || OF_TYPES.test(whole.parent!.type);
    return (isType ? typeOf : expression)(whole, file);
  },
  declaring: [
    ...NAMED.map((type) => `${type}.name`),
    "using_directive",
    "tuple_pattern",
    "labeled_statement",
    "join_into_clause",
  ],
  writing: [],
  within: ["qualified_name"],
};

/** Notes the members that an initialiser sets on `target`, and the items that it adds. */
export function readInitializer(node: Node | undefined, target: Expr, file: FactBuilder, depth = 0): void {
  for (const item of depth < DEEPEST_NESTING ? parts(node) : []) {
    const [key, value] = item.type === "assignment_expression" ? [field(item, "left"), field(item, "right")] : [];
    if (!key) {
      const args = item.type === "initializer_expression" ? parts(item) : [item];
      file.operator(item, target, "{}", args.map((arg) => expression(arg, file)));
    } else if (key.type !== "identifier") {
      file.operator(
        key,
        target,
        "[]",
        parts(key).map((it) => expression(it, file)),
      );
    } else if (value?.type === "initializer_expression") {
      readInitializer(value, file.member(target, key), file, depth + 1);
    } else file.write(file.member(target, key));
  }
}

/** The value that a pattern is matched against. */
function subjectOf(pattern: Node, file: FactBuilder, depth = 0): Expr {
  const type = declaredType(pattern, file);
  const outer = pattern.parent!;
  if (type || depth > DEEPEST_NESTING) return instance(type ?? UNKNOWN);
  switch (outer.type) {
    case "is_pattern_expression":
      return expression(field(outer, "expression"), file);
    case "switch_expression_arm":
      return expression(outer.parent!.firstChild, file);
    case "switch_section":
      return expression(field(outer.parent!.parent, "value"), file);
    case "subpattern":
      return propertyOf(outer, file, depth + 1);
    default:
      return /^(?:or|and|negated|parenthesized)_pattern$/.test(outer.type)
        ? subjectOf(outer, file, depth + 1)
        : UNKNOWN;
  }
}

/** The member that the `A.B` of `{ A.B: … }` names. */
function propertyOf(subpattern: Node, file: FactBuilder, depth = 0): Expr {
  const path = labelOf(subpattern)?.descendantsOfType(IDENTIFIERS) ?? [];
  if (path.length === 0) return UNKNOWN;
  return path.reduce((of, name) => file.member(of, name), subjectOf(subpattern.parent!.parent!, file, depth));
}

function readArgument(node: Node, file: FactBuilder): void {
  const label = labelOf(node), owner = node.parent!.parent!;
  if (label && owner.type.endsWith("object_creation_expression")) file.label(label, file.callAt(owner));
  else if (label) file.spelled.account(label);
  if (childOfType(node, "out", "ref")) file.write(expression(node.lastNamedChild, file));
}

/** `[Route(Name = "a")]` sets a property of `Route` or of `RouteAttribute`. */
function readAttributeArgument(node: Node, file: FactBuilder): void {
  const label = labelOf(node), key = field(childOfType(node, "assignment_expression"), "left");
  if (label) file.spelled.account(label);
  if (!key) return;
  const type = typeOf(field(node.parent!.parent, "name"), file);
  file.key(key, type);
  if (type.is === "name") file.key(key, { ...type, name: `${type.name}Attribute` });
}

/** The names that an anonymous type gives to its own properties. */
function readAnonymousType(node: Node, file: FactBuilder): void {
  for (const name of parts(node)) if (name.nextSibling?.type === "=") file.spelled.account(name);
}

export const MEMBER_NAMES: Visitors = {
  argument: readArgument,
  attribute_argument: readAttributeArgument,
  subpattern: (node, file) => void propertyOf(node, file),
  with_initializer: (node, file) =>
    file.write(file.member(expression(node.parent!.firstChild, file), node.firstNamedChild!)),
  anonymous_object_creation_expression: readAnonymousType,
};
