/** Functions and their parameters, wherever they stand. */

import { type Expr, NULL } from "../expr.ts";
import type { Visibility } from "../facts.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field, parts, signatureOf } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expression } from "./expressions.ts";
import { receiverOf } from "./local_functions.ts";
import { bindThis, impliedLocal, localAt } from "./locals.ts";
import { bindings } from "./patterns.ts";
import { declareTypeParameters, typeOf } from "./types.ts";
import { typeOfSetup } from "./vue_options.ts";

/** The visibility of a class member or parameter property. */
export function memberVisibility(node: Node, name: string, file: FactBuilder): Visibility {
  if (name.startsWith("#")) return "private";
  const modifier = childOfType(node, "accessibility_modifier");
  return modifier ? file.text(modifier) as Visibility : "public";
}

/** The decorators among a node's children. */
export function decoratorsOf(node: Node, file: FactBuilder): Expr[] | undefined {
  const decorators = node.childrenForFieldName("decorator").map((decorator) => expression(decorator, file));
  return decorators.length > 0 ? decorators : undefined;
}

/** Enters a function. Only arrows and methods of a definition keep the meaning of `this`. */
export function enterFunction(node: Node, file: FactBuilder, keepsSelf: boolean, expected?: Expr): void {
  const facts = file.openFunction(node, keepsSelf ? {} : { hidesSelf: true });
  const typeParameters = declareTypeParameters(node, file);
  if (typeParameters.length > 0) facts.typeParameters = typeParameters;
  facts.expected = typeOfSetup(node, file) ?? (expected?.is === "unknown" ? undefined : expected);
  if (!keepsSelf) bindThis(declaredReceiver(node, file) ?? receiverOf(node, file), file);
  const single = field(node, "parameter");
  if (single) file.parameter(file.text(single), {});
  for (const parameter of parts(field(node, "parameters"))) declareParameter(parameter, file);
  facts.returns = typeOf(field(node, "return_type") ?? field(node, "type"), file);
  const body = field(node, "body");
  if (body && body.type !== "statement_block") file.returns(expression(body, file));
}

/** The `this` of `function (this: Box)`. */
function declaredReceiver(node: Node, file: FactBuilder): Expr | undefined {
  const first = field(node, "parameters")?.firstNamedChild;
  if (field(first, "pattern")?.type !== "this") return undefined;
  return impliedLocal({ type: typeOf(field(first, "type"), file) }, node, file);
}

function declareParameter(node: Node, file: FactBuilder): void {
  const pattern = field(node, "pattern");
  if (!pattern || pattern.type === "this") return;
  const isRest = pattern.type === "rest_pattern" || undefined;
  const target = isRest ? parts(pattern)[0] : pattern;
  const name = target?.type === "identifier" ? file.text(target) : "";
  const type = typeOf(field(node, "type"), file);
  const isOptional = node.type === "optional_parameter";
  const fallback = field(node, "value") ? expression(field(node, "value"), file) : isOptional ? NULL : undefined;
  const local = file.parameter(name, { type, fallback, isRest, decorators: decoratorsOf(node, file) });

  if (name === "") {
    const received = type ? localAt(local, node, file) : file.facts.locals[local].values[0];
    for (const [bound, value] of bindings(target, received, file)) file.declare(file.text(bound), { value });
  } else if (node.startIndex < pattern.startIndex && childOfType(node, "accessibility_modifier", "readonly")) {
    const visibility = memberVisibility(node, name, file);
    file.assignField(node, { name, kind: "field", visibility, signature: signatureOf(node), type, value: fallback });
  }
}
