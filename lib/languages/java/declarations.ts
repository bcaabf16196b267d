/** What a Java file declares: types, methods, fields, and the locals within them. */

import type { Expr } from "../expr.ts";
import type { Base, Definition, SymbolKind } from "../facts.ts";
import {
  declareHeaderConstructor,
  enterLocalClass,
  ifAny,
  type Parameter,
  siblingConstructor,
  visibilityAmong,
} from "../managed/reading.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field, parts, signatureOf, variableSignature } from "../parsing/nodes.ts";
import type { Visitors } from "../parsing/syntax.ts";
import type { Node } from "../parsing/tree/node.ts";
import { arrayOf, expression, expressions } from "./expressions.ts";

const TYPE_KINDS: Readonly<Record<string, SymbolKind>> = {
  class_declaration: "class",
  record_declaration: "class",
  enum_declaration: "enum",
  interface_declaration: "interface",
  annotation_type_declaration: "interface",
};

const isAnnotation = ({ type }: Node) => type.endsWith("annotation");

/** Methods have names of their own, so those of a local class are declared apart from its variables. */
export function localMethodKey(name: string): string {
  return `${name}()`;
}

function annotationsOf(node: Node, file: FactBuilder): Expr[] | undefined {
  return ifAny(parts(childOfType(node, "modifiers")).filter(isAnnotation).map((it) => expression(it, file)));
}

/** What the modifiers of a declaration say, and where its signature starts: after the leading annotations. */
function headOf(node: Node, file: FactBuilder) {
  const list = childOfType(node, "modifiers");
  const keywords = list?.children.filter((child) => !child.isNamed) ?? [];
  const modifiers = new Set(keywords.map(({ type }) => type));
  const traits: Pick<Definition, "visibility" | "decorators" | "isStatic"> = {
    visibility: visibilityAmong(modifiers) ?? (file.enclosing?.kind === "interface" ? "public" : "internal"),
    decorators: annotationsOf(node, file),
    isStatic: modifiers.has("static") || undefined,
  };
  return { traits, modifiers, start: keywords[0] ?? list?.nextSibling ?? node };
}

function declareTypeParameters(node: Node, file: FactBuilder): void {
  parts(field(node, "type_parameters")).forEach((parameter, typeParameter) => {
    const name = childOfType(parameter, "type_identifier");
    const [type] = expressions(childOfType(parameter, "type_bound"), file);
    if (name) file.declare(file.text(name), { type, typeParameter });
  });
}

function basesOf(node: Node, file: FactBuilder): Base[] {
  const listed = (relation: Base["relation"], list: Node | null | undefined) =>
    expressions(list ?? undefined, file).map((type) => ({ relation, type }));
  return [
    ...listed("extends", field(node, "superclass")),
    ...listed("extends", childOfType(node, "extends_interfaces")?.firstNamedChild),
    ...listed("implements", field(node, "interfaces")?.firstNamedChild),
  ];
}

/** Enters the body of a class that is local, anonymous or an enum constant's. */
export function enterClassBody(body: Node, bases: Expr[], file: FactBuilder): void {
  enterLocalClass(body, bases, file);
  for (const method of parts(body).filter(({ type }) => type === "method_declaration")) {
    file.declare(localMethodKey(file.text(field(method, "name")!)), { value: file.functionAt(method) });
  }
}

function defineType(node: Node, file: FactBuilder): void {
  const name = file.text(field(node, "name")!);
  const body = field(node, "body");
  if (file.scope.isLocal) {
    file.declare(name, {});
    if (body) enterClassBody(body, basesOf(node, file).map(({ type }) => type), file);
    return declareTypeParameters(node, file);
  }
  const { traits, start } = headOf(node, file);
  const signature = signatureOf(node, body, start);
  const definition = file.define(node, { name, kind: TYPE_KINDS[node.type], signature, ...traits });
  declareTypeParameters(node, file);
  definition.bases = ifAny(basesOf(node, file));
  const components = parts(field(node, "parameters")), parameters = components.map((it) => parameterOf(it, file));
  if (node.type === "record_declaration") declareHeaderConstructor(node, parameters, file);
  for (const [position, component] of components.entries()) {
    const { name, type, decorators } = parameters[position];
    const signature = signatureOf(component, undefined, headOf(component, file).start);
    file.defineLeaf(component, { name, kind: "property", visibility: "public", signature, type, decorators });
  }
}

function parameterOf(node: Node, file: FactBuilder): Parameter {
  if (node.type === "identifier") return { name: file.text(node) };
  const declarator = childOfType(node, "variable_declarator");
  const name = file.text(field(declarator ?? node, "name") ?? node);
  const decorators = annotationsOf(node, file);
  if (!declarator) return { name, decorators, type: declaredType(node, node, file) };
  const element = expression(parts(node).find(({ type }) => type !== "modifiers"), file);
  return { name, decorators, type: { is: "collection", element }, isRest: true };
}

/** The type of one variable of a declaration; undefined for `var`. */
export function declaredType(declaration: Node, variable: Node, file: FactBuilder): Expr | undefined {
  const type = field(declaration, "type");
  if (!type || file.text(type) === "var") return undefined;
  return arrayOf(expression(type, file), field(variable, "dimensions"), file);
}

function enterFunction(node: Node, file: FactBuilder): void {
  const facts = file.openFunction(node);
  declareTypeParameters(node, file);
  facts.returns = declaredType(node, node, file);
  // A compact constructor takes the components of its record.
  const list = field(node.type === "compact_constructor_declaration" ? node.parent!.parent : node, "parameters");
  for (const parameter of list?.type === "identifier" ? [list] : parts(list)) {
    if (parameter.type === "receiver_parameter") continue;
    const { name, ...draft } = parameterOf(parameter, file);
    file.parameter(name, draft);
  }
  const body = field(node, "body");
  if (node.type === "lambda_expression" && body?.type !== "block") file.returns(expression(body, file));
}

function defineMethod(node: Node, file: FactBuilder): void {
  if (!file.scope.isLocal) {
    const { traits, start } = headOf(node, file);
    const body = field(node, "body");
    file.define(node, {
      name: file.text(field(node, "name")!),
      kind: node.type.endsWith("constructor_declaration") ? "constructor" : "method",
      signature: signatureOf(node, body, start),
      value: file.functionAt(node),
      isDeclaration: body ? undefined : true,
      ...traits,
    });
  }
  enterFunction(node, file);
}

function declareVariables(node: Node, file: FactBuilder): void {
  const declarators = node.childrenForFieldName("declarator").filter(({ isNamed }) => isNamed);
  for (const declarator of declarators) {
    const name = file.text(field(declarator, "name")!);
    const type = declaredType(node, declarator, file);
    const value = field(declarator, "value") && expression(field(declarator, "value"), file);
    if (value) file.expect(value, type);
    if (file.scope.isLocal) {
      file.declare(name, { type, value }, node.type === "field_declaration" ? 0 : declarator.startIndex);
      continue;
    }
    const { traits, modifiers, start } = headOf(node, file);
    const isConstant = node.type === "constant_declaration" || (modifiers.has("static") && modifiers.has("final"));
    const signature = declarators.length === 1
      ? variableSignature(node, field(declarator, "value"), start)
      : `${signatureOf(node, declarators[0], start)} ${variableSignature(declarator, field(declarator, "value"))}`;
    const draft = { name, kind: isConstant ? "constant" : "field", signature, type, value, ...traits } as const;
    if (declarator === declarators.at(-1)) file.define(node, draft);
    else file.defineLeaf(node, draft);
  }
}

function defineEnumConstant(node: Node, file: FactBuilder): void {
  const name = field(node, "name")!;
  const body = field(node, "body");
  if (!file.scope.isLocal) {
    const signature = signatureOf(node, body, name);
    const traits = { visibility: "public", isStatic: true, decorators: annotationsOf(node, file) } as const;
    file.define(node, { name: file.text(name), kind: "constant", signature, type: file.self(), ...traits });
  }
  file.call(node, { ...siblingConstructor(file), args: expressions(field(node, "arguments"), file) });
  if (body) enterClassBody(body, [{ is: "self" }], file);
}

export const DECLARATIONS: Visitors = {
  ...Object.fromEntries(Object.keys(TYPE_KINDS).map((type) => [type, defineType])),
  method_declaration: defineMethod,
  constructor_declaration: defineMethod,
  compact_constructor_declaration: defineMethod,
  annotation_type_element_declaration: defineMethod,
  lambda_expression: enterFunction,
  field_declaration: declareVariables,
  constant_declaration: declareVariables,
  local_variable_declaration: declareVariables,
  enum_constant: defineEnumConstant,
};
