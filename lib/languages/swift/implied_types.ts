/** The type whose member `.name` is, as far as its surroundings say. */

import { type Expr, instance, UNKNOWN } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expression, isSubscript, nameOf, typeIn } from "./expressions.ts";

const DEEPEST_CONTEXT = 12;
const LOGICAL = /^(?:conjunction|disjunction)_expression$/;

/** What the patterns of each `case` are held against, by the id of its node. */
const subjects = new WeakMap<FactBuilder, Map<number, Expr>>();

export function enterSwitch(node: Node, file: FactBuilder): void {
  const subject = expression(field(node, "expr"), file);
  if (!subjects.has(file)) subjects.set(file, new Map());
  for (const entry of parts(node)) subjects.get(file)!.set(entry.id, subject);
}

/** `.name` as an expression. */
export function impliedMember(node: Node, file: FactBuilder): Expr {
  return memberOfType(expectedAt(node, file, 0), childOfType(node, "simple_identifier"), file);
}

/** The `name` of `.name` or `Type.name` in a pattern. */
export function caseInPattern(name: Node, file: FactBuilder): Expr {
  const before = name.previousSibling!.previousSibling;
  return memberOfType(before?.type === "user_type" ? expression(before, file) : matchedType(name, file), name, file);
}

function memberOfType(type: Expr, name: Node | undefined, file: FactBuilder): Expr {
  const itself: Expr = type.is === "unknown" ? type : instance({ is: "typeof", of: { is: "either", options: [type] } });
  return name ? Object.assign(file.member(itself, name, nameOf(name, file)), { isImplied: true }) : UNKNOWN;
}

const typeOfValue = (of: Expr): Expr => of.is === "unknown" || of.is === "self" ? of : { is: "typeof", of };

function matchedType(name: Node, file: FactBuilder): Expr {
  const parent = name.parent!;
  if (parent.parent?.type === "switch_pattern") {
    return typeOfValue(subjects.get(file)?.get(parent.parent.parent!.id) ?? UNKNOWN);
  }
  if (parent.type === "pattern") return UNKNOWN;
  // `if case .name(…) = value`
  let equals = name.nextSibling;
  while (equals && equals.type !== "=") equals = equals.nextSibling;
  return typeOfValue(expression(equals?.nextSibling, file));
}

function expectedAt(node: Node, file: FactBuilder, depth: number): Expr {
  const parent = node.parent;
  if (!parent || depth > DEEPEST_CONTEXT) return UNKNOWN;
  const around = () => expectedAt(parent, file, depth + 1);
  const isFirst = parent.firstNamedChild?.id === node.id;
  const likeOtherOperand = () =>
    isFirst ? UNKNOWN : typeOfValue(expression(lastOperandOf(parent.firstNamedChild!), file));
  switch (parent.type) {
    // `.name(…).other` starts from the type that it is to end in.
    case "call_expression":
    case "navigation_expression":
    case "try_expression":
      return around();
    case "tuple_expression":
      return parts(parent).length === 1 ? around() : UNKNOWN;
    case "ternary_expression":
      return around();
    case "conjunction_expression":
    case "disjunction_expression":
      // The grammar reads `a == .b && c` as `a == (.b && c)`.
      return isFirst && /^(?:equality|infix|conjunction|disjunction)_/.test(parent.parent!.type) ? around() : UNKNOWN;
    case "infix_expression":
      return field(parent, "op")?.text === "!=" ? likeOtherOperand() : UNKNOWN;
    case "nil_coalescing_expression":
    case "equality_expression":
    case "comparison_expression":
      return likeOtherOperand();
    case "array_literal":
      return typeOfValue({ is: "element", of: instance(around()) });
    case "assignment":
      return field(parent, "operator")?.type === "=" || node.type === "array_literal"
        ? typeOfValue(expression(parent.firstNamedChild!.firstNamedChild, file))
        : UNKNOWN;
    case "as_expression":
      return typeIn(parent, file) ?? UNKNOWN;
    case "value_argument":
      return parameterFor(parent, file);
    case "control_transfer_statement":
      return parent.firstChild!.type === "return" ? resultType(file) : UNKNOWN;
    case "statements":
      return parts(parent).length === 1 && isResultOfBody(parent.parent!) ? resultType(file) : UNKNOWN;
    default: {
      // A property's value, or a parameter's default.
      const declared = node.previousSibling?.type === "=" ? node.previousSibling.previousSibling : undefined;
      return (declared && /^(?:type_annotation|parameter)$/.test(declared.type) && typeIn(declared, file)) || UNKNOWN;
    }
  }
}

function lastOperandOf(node: Node): Node {
  let operand = node;
  while (LOGICAL.test(operand.type)) operand = operand.lastNamedChild!;
  return operand;
}

/** A body returns its only expression, and so do the branches of a `switch` or `if` that is that expression. */
function isResultOfBody(holder: Node): boolean {
  let node = holder;
  while (
    /^(?:switch_entry|switch_statement|if_statement)$/.test(node.type) ||
    (node.type === "statements" && parts(node).length === 1)
  ) {
    node = node.parent!;
  }
  return /^(?:function_body|computed_property|computed_getter|lambda_literal)$/.test(node.type);
}

function resultType({ function: around, enclosing }: FactBuilder): Expr {
  return (around ? around.returns : enclosing?.type) ?? UNKNOWN;
}

function parameterFor(argument: Node, file: FactBuilder): Expr {
  const list = argument.parent!, call = list.parent!.parent!;
  if (!/^(?:call|constructor)_expression$/.test(call.type) || isSubscript(call, file)) return UNKNOWN;
  const label = childOfType(argument, "value_argument_label");
  const position = parts(list).filter((it) => !childOfType(it, "value_argument_label"))
    .findIndex(({ id }) => id === argument.id);
  return { is: "argument", call: file.callAt(call).index, position, label: label ? nameOf(label, file) : "" };
}
