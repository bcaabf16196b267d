/** The scope of a Rust function or closure: its type parameters, its parameters and its result. */

import { type Expr, instance } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field, lineOf, parts, signatureOf } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { decoratorsFrom } from "./attributes.ts";
import { expression } from "./expressions.ts";
import { bounded, type, typeArguments } from "./paths.ts";
import { bindPattern } from "./patterns.ts";

/**
 * Declares the type parameters of `owners`, each with the bounds that any of them gives it. `order` lists those that
 * stand for the arguments of the enclosing type.
 */
export function declareTypeParameters(owners: Node[], order: string[], file: FactBuilder): void {
  const predicates = owners.flatMap((owner) => parts(childOfType(owner, "where_clause")));
  const bySubject = Map.groupBy(predicates, (predicate) => field(predicate, "left")?.text);
  for (const parameter of owners.flatMap(typeParametersOf)) {
    const name = file.text(field(parameter, "name")!);
    const bounds = [parameter, ...bySubject.get(name) ?? []].flatMap((it) => parts(field(it, "bounds")));
    const position = order.indexOf(name);
    const type = bounds.length > 0 ? bounded(bounds, file) : undefined;
    file.declare(name, { type, typeParameter: position === -1 ? undefined : position });
  }
}

export function typeParametersOf(node: Node): Node[] {
  return parts(field(node, "type_parameters")).filter(({ type }) => /^(?:type|const)_parameter$/.test(type));
}

/** Enters a function. One in an `impl` block has that block's type parameters too, and `self` has its type. */
export function enterFunction(node: Node, impl: Node | undefined, file: FactBuilder): void {
  const facts = file.openFunction(node);
  const implemented = field(impl, "type");
  const order = typeArguments(implemented).map((argument) => file.text(argument));
  declareTypeParameters(impl ? [impl, node] : [node], order, file);
  file.declare("self", { type: implemented ? type(implemented, file) : file.self(), isImplied: true });
  declareParameters(node, file);
  const result = field(node, "return_type");
  facts.returns = result && type(result, file);
  const body = field(node, "body");
  if (body && result) file.returns(expression(body, file));
}

export function defineLocalFunction(node: Node, name: string, signature: string, file: FactBuilder): void {
  file.defineLocal(node, { name, signature, value: file.functionAt(node), isTest: file.enclosing?.isTest });
}

/** A closure that a `let` names is a local function. */
export function enterClosure(node: Node, file: FactBuilder): void {
  const declaration = node.parent!, name = declaration.type === "let_declaration" && field(declaration, "pattern");
  if (name && name.type === "identifier" && !field(declaration, "type") && lineOf(name) === lineOf(node)) {
    defineLocalFunction(node, file.text(name), signatureOf(declaration, field(node, "body")), file);
  }
  const facts = file.openFunction(node);
  declareParameters(node, file);
  const result = field(node, "return_type");
  facts.returns = result && type(result, file);
  file.returns(expression(field(node, "body"), file));
}

/** `fn(A) -> B`, or `Fn(A) -> B`. */
export function enterFunctionType(node: Node, file: FactBuilder): void {
  const facts = file.openFunction(node);
  for (const parameter of parts(field(node, "parameters"))) {
    file.parameter("_", { type: type(parameter.type === "parameter" ? field(parameter, "type") : parameter, file) });
  }
  facts.returns = type(field(node, "return_type"), file);
}

function declareParameters(node: Node, file: FactBuilder): void {
  let attributes: Node[] = [];
  for (const parameter of field(node, "parameters")?.children ?? []) {
    if (parameter.type === "attribute_item") attributes.push(parameter);
    else if (parameter.type === "_" || (parameter.isNamed && !parameter.isExtra)) {
      declareParameter(parameter, decoratorsFrom(attributes, file), file);
      attributes = [];
    }
  }
}

function declareParameter(node: Node, decorators: Expr[] | undefined, file: FactBuilder): void {
  const isTyped = node.type === "parameter";
  const pattern = isTyped ? field(node, "pattern") : node;
  if (node.type === "self_parameter" || pattern?.type === "self") return;
  const declared = isTyped ? type(field(node, "type"), file) : undefined;
  const name = pattern?.type === "identifier" ? file.text(pattern) : "_";
  const local = file.parameter(name, { type: declared, decorators });
  if (name !== "_") return;
  const whole: Expr = declared ? instance(declared) : { is: "name", name, line: lineOf(node), local };
  bindPattern(pattern, whole, 0, file);
}
