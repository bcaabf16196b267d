/** Lambdas: their parameters, `it`, and the receiver that the scope functions or a function type give them. */

import { type Expr, instance } from "../expr.ts";
import { declareReceiver, thisAt } from "../managed/reading.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, lineOf, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { declareVariable } from "./declarations.ts";
import { type CallParts, expression, nameOf, partsOfCall, typeIn } from "./expressions.ts";

const PASSES_SUBJECT = new Set(["let", "also", "use", "takeIf", "takeUnless"]);
const PASSES_NOTHING = new Set(["run", "lazy", "runCatching", "synchronized", "require", "check"]);
const BUILDERS = new Map([["buildString", "StringBuilder"], ["buildList", "List"], ["buildSet", "Set"], [
  "buildMap",
  "Map",
]]);

/** The receiver that a scope function of the standard library gives its block. */
function receiverFrom({ name, subject, list, callee }: CallParts, file: FactBuilder): Expr | undefined {
  if (name === "with" && !subject) return expression(parts(list)[0]?.lastNamedChild, file);
  if (subject) {
    return name === "apply" || name === "run" || name === "runCatching" ? expression(subject, file) : undefined;
  }
  if (name === "apply") return thisAt(callee, file);
  return BUILDERS.has(name) ? instance({ is: "name", name: BUILDERS.get(name)!, line: lineOf(callee) }) : undefined;
}

export function enterLambda(node: Node, file: FactBuilder): void {
  const call = node.parent!.type === "annotated_lambda" ? partsOfCall(node.parent!.parent!, file) : undefined;
  const receiver = call && receiverFrom(call, file);
  const passed = call?.subject && PASSES_SUBJECT.has(call.name) ? expression(call.subject, file) : undefined;
  const takesNothing = receiver !== undefined || (call !== undefined && PASSES_NOTHING.has(call.name));

  file.openFunction(node);
  if (receiver) declareReceiver({ value: receiver, receiver: "certain" }, file);
  else if (!passed && !takesNothing) {
    const value: Expr = { is: "parameter", function: file.scope.function!, position: -1 };
    declareReceiver({ value, receiver: "possible" }, file);
  }
  const declared = parts(childOfType(node, "lambda_parameters"));
  const given = passed && { value: passed };
  if (declared.length === 0 && !takesNothing) file.parameter("it", { ...given, isImplied: true });
  for (const parameter of declared) {
    const name = childOfType(parameter, "identifier");
    const local = file.parameter(name ? nameOf(name, file) : "", { type: typeIn(parameter, file), ...given });
    if (!name) declareVariable(parameter, { is: "name", name: "", line: lineOf(parameter), local }, 0, file);
  }
  file.returns(expression(parts(node).at(-1), file));
}
