/** The type that its place expects of a value. It types a function's parameters, and says whose fields a literal sets. */

import { memoizeWeakly } from "../../base/collections.ts";
import { type Expr, instance, signature, typeOfValue, UNKNOWN } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, lineOf, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expression, unquoted } from "./expressions.ts";
import { impliedLocal } from "./locals.ts";
import { typeOf } from "./types.ts";

const DEEPEST_PLACE = 24;
const MOST_ARGUMENTS = 32;
/** Functions that give what they are passed, so what is expected of their result is expected of that. */
const FORWARDERS =
  /^(?:Object\.(?:freeze|seal)|Promise\.resolve|(?:React\.)?memo|persist|devtools|immer|subscribeWithSelector)$/;

/** By the id of a literal. Each key refers to its type, so that is kept once, in a local. */
const typesOfLiterals = memoizeWeakly((_: FactBuilder) => new Map<number, Expr | undefined>());

/** The type expected of an object or array literal. */
export function literalType(literal: Node, file: FactBuilder, depth = 0): Expr | undefined {
  const known = typesOfLiterals(file);
  if (!known.has(literal.id)) {
    const type = expectedAt(literal, file, depth);
    known.set(literal.id, type && type.is !== "unknown" ? impliedLocal({ type }, literal, file) : undefined);
  }
  return known.get(literal.id);
}

/** The type of the properties of the component that a JSX element makes. An HTML tag has none. */
export function propertiesType(element: Node, file: FactBuilder): Expr | undefined {
  const name = field(element, "name");
  if (!name || isHtmlTag(name, file)) return undefined;
  return { is: "argument", call: file.callAt(element).index, position: 0 };
}

export function isHtmlTag(name: Node, file: FactBuilder): boolean {
  return /^[a-z][^.]*$/.test(file.text(name));
}

/** The member `name` of a value of `type`, where the source does not spell it as a use. */
export function memberOfType(type: Expr, name: string, place: Node): Expr {
  return { is: "member", of: instance(type), name, line: lineOf(place) };
}

/** Call it while the function around `node` is being read. */
export function expectedAt(node: Node, file: FactBuilder, depth = 0): Expr | undefined {
  const place = node.parent;
  if (!place || depth > DEEPEST_PLACE) return undefined;
  const ofPlace = () => expectedAt(place, file, depth + 1);
  const ofLiteral = (literal: Node) => literalType(literal, file, depth + 1);
  const ofMember = (type: Expr | undefined, name: string) => type && typeOfValue(memberOfType(type, name, place));
  switch (place.type) {
    case "parenthesized_expression":
    case "await_expression":
    case "jsx_expression":
    case "ternary_expression":
      return node.isInField("condition") ? undefined : ofPlace();
    case "binary_expression":
      return ofOperand(node, place, ofPlace, file);
    case "as_expression":
    case "satisfies_expression":
      return typeOf(parts(place)[1], file) ?? ofPlace();
    case "type_assertion":
      return typeOf(place.firstNamedChild?.firstNamedChild, file);
    case "variable_declarator":
    case "public_field_definition":
    case "required_parameter":
    case "optional_parameter":
      return typeOf(field(place, "type"), file);
    case "assignment_expression":
    case "augmented_assignment_expression":
      return typeOfValue(expression(field(place, "left"), file));
    case "object_assignment_pattern":
    case "assignment_pattern":
      return defaultsByFile(file).get(node.id);
    case "return_statement":
    case "arrow_function":
      return expectedResult(file);
    case "yield_expression":
      return elementType(expectedResult(file));
    case "arguments":
      return ofArgument(node, place, file, depth);
    case "object":
      return ofMember(ofLiteral(place), unquoted(field(node, "name")!, file));
    case "pair": {
      const key = field(place, "key")!, type = ofLiteral(place.parent!);
      return key.type === "computed_property_name" ? elementType(type) : ofMember(type, unquoted(key, file));
    }
    case "array":
      return elementType(ofLiteral(place));
    case "spread_element": {
      const whole = place.parent!;
      if (whole.type === "jsx_expression") return propertiesType(whole.parent!, file);
      return whole.type === "arguments" ? undefined : ofLiteral(whole);
    }
    case "jsx_attribute":
      return ofMember(propertiesType(place.parent!, file), file.text(place.firstNamedChild!));
    case "jsx_element":
      return ofMember(propertiesType(field(place, "open_tag")!, file), "children");
    default:
      return undefined;
  }
}

/** By the id of a default in a pattern: the type of what it stands in for. */
const defaultsByFile = memoizeWeakly((_: FactBuilder) => new Map<number, Expr>());

export function expectOfDefault(fallback: Node, replaced: Expr, file: FactBuilder): void {
  defaultsByFile(file).set(fallback.id, typeOfValue(replaced));
}

function expectedResult({ function: facts }: FactBuilder): Expr | undefined {
  return facts?.returns ?? (facts?.expected && { is: "result", of: facts.expected });
}

function elementType(collection: Expr | undefined): Expr | undefined {
  return collection && typeOfValue({ is: "element", of: instance(collection) });
}

/** In `given ?? {…}`, the literal is of the type of what it stands in for. */
function ofOperand(operand: Node, whole: Node, ofWhole: () => Expr | undefined, file: FactBuilder): Expr | undefined {
  const operator = field(whole, "operator")!.type, isRight = operand.isInField("right");
  if (operator === "&&") return isRight ? ofWhole() : undefined;
  if (operator !== "||" && operator !== "??") return undefined;
  return ofWhole() ?? (isRight ? typeOfValue(expression(field(whole, "left"), file)) : undefined);
}

function ofArgument(argument: Node, list: Node, file: FactBuilder, depth: number): Expr | undefined {
  const call = list.parent!, callee = field(call, "function");
  if (callee?.type === "import") return undefined;
  let position = 0;
  for (let before = argument.previousNamedSibling; before; before = before.previousNamedSibling) {
    if (!before.isExtra && ++position > MOST_ARGUMENTS) return undefined;
  }
  const declared: Expr = { is: "argument", call: file.callAt(call).index, position };
  if (position !== 0 || !callee) return declared;
  const method = field(callee, "property")?.text;
  if (method === "then") return signature([typeOfValue(expression(field(callee, "object"), file))], UNKNOWN);
  const isForwarded = callee.endIndex - callee.startIndex < 30 && FORWARDERS.test(callee.text);
  if (isForwarded) return expectedAt(call, file, depth + 1) ?? declared;
  const mapped = method === "map" ? elementType(expectedAt(call, file, depth + 1)) : undefined;
  if (!mapped) return declared;
  return signature([typeOfValue({ is: "element", of: expression(field(callee, "object"), file) })], mapped);
}
