/** Where the names of C and C++ stand, and the operators that C++ calls. */

import { type Expr, instance, UNKNOWN } from "../expr.ts";
import { type FactBuilder, MOST_ITEMS } from "../parsing/builder.ts";
import { field, parts } from "../parsing/nodes.ts";
import type { References } from "../parsing/references.ts";
import type { Visitors } from "../parsing/syntax.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expression } from "./expressions.ts";
import { isPlainC } from "./paths.ts";
import { OVERLOADABLE } from "./semantics.ts";

export const REFERENCES: References = {
  types: [
    "identifier",
    "type_identifier",
    "field_identifier",
    "namespace_identifier",
    "statement_identifier",
    "field_expression",
    "qualified_identifier",
  ],
  translate: reference,
  declaring: [
    ...["function", "pointer", "array", "init"].map((kind) => `${kind}_declarator.declarator`),
    ...["", "field_", "parameter_", "optional_parameter_"].map((kind) => `${kind}declaration.declarator`),
    ...["reference", "parenthesized", "variadic", "structured_binding", "attributed"].map((it) => `${it}_declarator`),
    "type_definition.declarator",
    "for_range_loop.declarator",
    "alias_declaration.name",
    "enumerator.name",
    "concept_definition.name",
    "namespace_definition",
    "namespace_alias_definition.name",
    "type_parameter_declaration",
    "optional_type_parameter_declaration.name",
    "variadic_type_parameter_declaration",
    "lambda_capture_initializer.left",
    "destructor_name",
    "parameter_list",
    "labeled_statement.label",
    "goto_statement",
    "attribute",
  ],
  writing: ["assignment_expression.left", "update_expression"],
  within: ["parenthesized_expression", "nested_namespace_specifier"],
};

function reference(node: Node, file: FactBuilder): Expr {
  const parent = node.parent!;
  // The parts of `a::b` are read with the whole, or are the name that is being declared.
  if (parent.type === "qualified_identifier" || node.type === "namespace_identifier") {
    file.spelled.account(node.type === "qualified_identifier" ? field(node, "name") ?? node : node);
    return UNKNOWN;
  }
  if (node.type !== "field_identifier") return expression(node, file);
  const isOffset = parent.type === "offsetof_expression";
  return file.member(isOffset ? instance(expression(field(parent, "type"), file)) : UNKNOWN, node);
}

/** Macros that take a type and then one of its fields. */
const TAKES_FIELD = /^(?:container_of|CONTAINING_RECORD|\w*(?:list|rb)\w*_entry|\w*(?:queue_data|QUEUE_DATA))$/;
const MACRO = /^[A-Z][A-Z\d_]+$|for_?each/;

/** A bare word that is given to a macro may be the name of a field. */
export function callArguments(call: Node, file: FactBuilder): Expr[] {
  const callee = file.text(field(call, "function")!), written = parts(field(call, "arguments")).slice(0, MOST_ITEMS);
  if (written.length === 3 && written[2].type === "identifier" && TAKES_FIELD.test(callee)) {
    const [pointer, type] = [expression(written[0], file), expression(written[1], file)];
    return [pointer, type, file.member(instance(type), written[2])];
  }
  const args = written.map((argument) => expression(argument, file));
  if (MACRO.test(callee)) {
    for (const arg of args) {
      if (arg.is === "name" && /^[a-z]/.test(arg.name)) arg.sort = "field";
    }
  }
  return args;
}

function readAssignment(node: Node, file: FactBuilder): void {
  const value = expression(field(node, "right"), file);
  file.mention(value);
  let target = field(node, "left");
  while (target?.type === "subscript_expression") target = field(target, "argument");
  for (const stored of namesIn(value)) file.store(expression(target, file), stored);
  readOperator(node, file);
}

/** The names that a value may be, if it may be a function. */
export function namesIn(value: Expr): Expr[] {
  if (value.is === "either") return value.options.flatMap(namesIn);
  if (value.is === "instance") return value.value ? namesIn(value.value) : [];
  return value.is === "name" || (value.is === "member" && value.of.is === "name") ? [value] : [];
}

function readOperator(node: Node, file: FactBuilder): void {
  if (isPlainC(file.path)) return;
  const operator = field(node, "operator")?.type ?? "[]";
  // With one operand, `*`, `&` and `-` are other operators than with two.
  const isUnary = node.type === "pointer_expression" || node.type === "unary_expression";
  if (!OVERLOADABLE.includes(operator) || (isUnary && operator === "&")) return;
  const operand = field(node, "left") ?? field(node, "argument");
  const isAddress = operand?.type === "this" || (operand && file.source[operand.startIndex] === "&");
  if (!isAddress) file.operator(field(node, "operator") ?? node, expression(operand, file), operator);
}

export const OPERATORS: Visitors = {
  assignment_expression: readAssignment,
  binary_expression: readOperator,
  unary_expression: readOperator,
  update_expression: readOperator,
  pointer_expression: readOperator,
  subscript_expression: readOperator,
};

/** Deeper initialisers are left to be searched as text. */
const DEEPEST_INITIALIZER = 8;

/** Notes the fields that `{…}` sets in a value of `type`, and the functions that it puts in them or in `holder`. */
export function readInitializerList(
  list: Node,
  type: Expr,
  holder: Expr | undefined,
  file: FactBuilder,
  depth = 0,
): void {
  if (depth > DEEPEST_INITIALIZER) return;
  let isInOrder = true;
  parts(list).forEach((element, position) => {
    const isPair = element.type === "initializer_pair";
    const value = isPair ? field(element, "value") : element;
    let target = holder, held = type.is === "collection" ? type.element : UNKNOWN;
    if (isPair) [target, held] = designated(element, type, holder, file);
    else if (type.is !== "collection") {
      target = isInOrder ? { is: "item", of: instance(type), position } : undefined;
    }
    isInOrder &&= !isPair;
    if (value?.type === "initializer_list") readInitializerList(value, held, target, file, depth + 1);
    else if (target && value && MAY_NAME_FUNCTION.test(value.type)) {
      for (const stored of namesIn(expression(value, file))) file.store(target, stored);
    }
  });
}

const MAY_NAME_FUNCTION = /identifier$|^(?:pointer|cast|conditional|parenthesized)_expression$/;

/** The field that `.a.b[1] = …` ends in, and the type of what is put there. */
function designated(pair: Node, type: Expr, holder: Expr | undefined, file: FactBuilder): [Expr | undefined, Expr] {
  let target = holder, held = type;
  const designators = pair.childrenForFieldName("designator");
  for (const designator of designators) {
    if (designator.type.startsWith("subscript")) {
      held = held.is === "collection" ? held.element : { is: "typeof", of: { is: "element", of: instance(held) } };
    } else {
      target = Object.assign(file.member(instance(held), designator.firstNamedChild ?? designator), {
        isImplied: true,
      });
      file.write(target);
      held = { is: "typeof", of: target };
    }
  }
  return [target, held];
}
