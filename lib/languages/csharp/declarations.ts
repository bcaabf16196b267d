/** What a C# file declares: namespaces, types, their members, and the locals within those. */

import { type Expr, instance, UNKNOWN } from "../expr.ts";
import type { Base, Definition, FunctionFacts, SymbolKind } from "../facts.ts";
import {
  declareHeaderConstructor,
  ifAny,
  mentionType,
  type Parameter,
  segmentsOf,
  visibilityAmong,
} from "../managed/reading.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field, lineOf, parts, signatureOf, variableSignature } from "../parsing/nodes.ts";
import type { Visitors } from "../parsing/syntax.ts";
import type { Node } from "../parsing/tree/node.ts";
import { declaredType, expression, typeOf } from "./expressions.ts";
import { readDisposal } from "./operators.ts";

const TYPE_KINDS: Readonly<Record<string, SymbolKind>> = {
  class_declaration: "class",
  record_declaration: "class",
  struct_declaration: "struct",
  interface_declaration: "interface",
  enum_declaration: "enum",
  delegate_declaration: "type",
};

/** `[Route]` may stand for `RouteAttribute`, which is noted beside it. */
function attribute(node: Node, file: FactBuilder): Expr {
  const name = typeOf(field(node, "name"), file);
  if (name.is === "name") mentionType({ ...name, name: `${name.name}Attribute` }, file);
  return childOfType(node, "attribute_argument_list") ? file.callAt(node) : name;
}

function attributesOf(node: Node, file: FactBuilder): Expr[] | undefined {
  const all = parts(node).filter(({ type }) => type === "attribute_list").flatMap(parts);
  return ifAny(all.filter(({ type }) => type === "attribute").map((it) => attribute(it, file)));
}

function modifiersOf(node: Node, file: FactBuilder): Set<string> {
  return new Set(parts(node).filter(({ type }) => type === "modifier").map((it) => file.text(it)));
}

/** Where a signature starts: after the attributes. */
function startOf(node: Node): Node {
  return node.children.find(({ type, isExtra }) => type !== "attribute_list" && !isExtra) ?? node;
}

/** Records and enters a definition, with what its modifiers and attributes say. */
function define(node: Node, draft: Pick<Definition, "name" | "kind" | "signature">, file: FactBuilder): Definition {
  const modifiers = modifiersOf(node, file);
  const host = file.enclosing?.kind;
  const usual = host === undefined ? "internal" : host === "interface" || host === "enum" ? "public" : "private";
  const definition = file.define(node, {
    ...draft,
    visibility: modifiers.has("file") ? "private" : visibilityAmong(modifiers) ?? usual,
    isStatic: modifiers.has("static") || draft.kind === "constant" || undefined,
    isPartial: (modifiers.has("partial") && draft.kind !== "method") || undefined,
  });
  definition.decorators = attributesOf(node, file);
  return definition;
}

/** The namespace of a top-level type. */
function namespaceAround(node: Node, file: FactBuilder): string {
  const names: string[] = [];
  for (let outer = node.parent; outer; outer = outer.parent) {
    const declaration = outer.parent ? outer : childOfType(outer, "file_scoped_namespace_declaration");
    if (declaration?.type.endsWith("namespace_declaration")) {
      names.unshift(...segmentsOf(field(declaration, "name")!, file));
    }
  }
  return names.join(".");
}

/** Declares them, and gives their number. */
function declareTypeParameters(node: Node, file: FactBuilder): number {
  const clauses = parts(node).filter(({ type }) => type === "type_parameter_constraints_clause");
  const parameters = parts(childOfType(node, "type_parameter_list"));
  parameters.forEach((parameter, typeParameter) => {
    const name = file.text(field(parameter, "name") ?? parameter);
    const clause = clauses.find((it) => file.text(it.firstNamedChild!) === name);
    const bound = parts(clause).find((constraint) => field(constraint, "type"));
    file.declare(name, { type: bound && declaredType(bound, file), typeParameter });
  });
  return parameters.length;
}

/** The grammar puts the type and name of a `params` parameter directly into the list. */
function parametersOf(list: Node | undefined, file: FactBuilder): (Parameter & { node: Node })[] {
  if (list?.type === "implicit_parameter") return [{ node: list, name: file.text(list) }];
  const parameters = parts(list).filter(({ type }) => type === "parameter").map((node): Parameter & { node: Node } => ({
    node,
    name: file.text(field(node, "name") ?? node),
    type: declaredType(node, file),
    fallback: childOfType(node, "=") && expression(node.lastNamedChild, file),
    decorators: attributesOf(node, file),
    isRest: file.source.endsWith("params ", startOf(node).startIndex) || undefined,
  }));
  const rest = field(list, "name");
  if (list && rest) {
    parameters.push({ node: rest, name: file.text(rest), type: declaredType(list, file), isRest: true });
  }
  return parameters;
}

function basesOf(node: Node, file: FactBuilder): Base[] {
  return parts(childOfType(node, "base_list")).filter(({ type }) => type !== "argument_list")
    .map((base) => ({ relation: "extends", type: typeOf(base, file) }));
}

function isExtensionBlock(node: Node | null | undefined, file: FactBuilder): boolean {
  return node?.type === "class_declaration" && file.source.startsWith("extension", node.startIndex);
}

/** Makes a member of an `extension` block a function of the block's parameter, as a classic extension method is. */
function takeExtended(member: Node, facts: FunctionFacts, file: FactBuilder): void {
  const block = member.parent?.parent;
  if (!isExtensionBlock(block, file) || modifiersOf(member, file).has("static")) return;
  const [parameter] = parametersOf(childOfType(block, "parameter_list"), file);
  if (parameter) facts.receiver = file.parameter(parameter.name, { type: parameter.type });
}

function defineType(node: Node, file: FactBuilder): void {
  if (isExtensionBlock(node, file)) {
    file.openBlock(node, { isLocal: false });
    declareTypeParameters(node, file);
    return;
  }
  const name = file.text(field(node, "name")!);
  const kind = node.type === "record_declaration" && childOfType(node, "struct") ? "struct" : TYPE_KINDS[node.type];
  const signature = signatureOf(node, field(node, "body"), startOf(node));
  const namespace = file.enclosing ? undefined : namespaceAround(node, file);
  const definition = define(node, { name, kind, signature }, file);
  if (namespace !== undefined && (file.facts.package ??= namespace) !== namespace) definition.package = namespace;
  definition.typeArity = declareTypeParameters(node, file);
  if (kind === "type") {
    definition.type = file.functionAt(node);
    return enterFunction(node, file);
  }
  if (kind !== "enum") definition.bases = ifAny(basesOf(node, file));
  const header = childOfType(node, "parameter_list"), parameters = parametersOf(header, file);
  if (header) declareHeaderConstructor(header, parameters, file);
  for (const { node: written, name, ...draft } of parameters) {
    if (node.type !== "record_declaration") file.declare(name, draft, written.endIndex);
    else {
      const { type, decorators } = draft, signature = signatureOf(written, undefined, startOf(written));
      file.defineLeaf(written, { name, kind: "property", visibility: "public", signature, type, decorators });
    }
  }
}

function bodyOf(node: Node): Node | undefined {
  return field(node, "body") ?? childOfType(node, "block", "arrow_expression_clause", "accessor_list");
}

function enterFunction(node: Node, file: FactBuilder): void {
  const facts = file.openFunction(node);
  if (node.type !== "delegate_declaration") declareTypeParameters(node, file);
  facts.returns = field(node, "returns") ? typeOf(field(node, "returns"), file) : declaredType(node, file);
  takeExtended(node, facts, file);
  const list = field(node, "parameters");
  for (const { node: written, name, ...draft } of parametersOf(list, file)) {
    const index = file.parameter(name, draft);
    if (modifiersOf(written, file).has("this")) facts.receiver = index;
  }
  const body = bodyOf(node);
  // `delegate { … }` takes whatever it is given.
  if (node.type === "anonymous_method_expression" && !list) file.parameter("", { isRest: true });
  const isLambda = node.type === "lambda_expression" || node.type === "anonymous_method_expression";
  if (
    isLambda && body?.type === "block" && modifiersOf(node, file).has("async") && !/\breturn [^;]/.test(file.text(body))
  ) {
    file.returns(instance({ is: "name", name: "Task", line: lineOf(node), typeArity: 0 }));
  }
  if (body && body.type !== "block") file.returns(expression(body, file));
}

/** Operators, indexers and finalizers go by the word that stands in their declaration. */
function nameOfMethod(node: Node, file: FactBuilder): string {
  if (node.type === "indexer_declaration") return "this";
  return node.type.endsWith("operator_declaration") ? "operator" : file.text(field(node, "name")!);
}

function defineMethod(node: Node, file: FactBuilder): void {
  const body = bodyOf(node);
  const kind = node.type === "constructor_declaration" ? "constructor" : "method";
  const signature = signatureOf(node, body, startOf(node));
  const definition = define(node, { name: nameOfMethod(node, file), kind, signature }, file);
  definition.value = file.functionAt(node);
  if (!body) definition.isDeclaration = true;
  const sign = field(node, "operator");
  if (sign) definition.answersTo = [`operator ${file.text(sign)}${file.source[sign.endIndex] === "=" ? "=" : ""}`];
  enterFunction(node, file);
}

/** A function beside top-level statements is found by its name, and any other is a local. */
function declareFunction(node: Node, file: FactBuilder): void {
  const name = file.text(field(node, "name")!);
  const value = file.functionAt(node);
  const signature = signatureOf(node, bodyOf(node), startOf(node));
  if (node.parent!.type === "global_statement") {
    file.define(node, { name, kind: "function", visibility: "private", signature, value });
  } else {
    file.declare(name, { value });
    file.defineLocal(node, { name, signature, value });
  }
  enterFunction(node, file);
}

function defineProperty(node: Node, file: FactBuilder): void {
  const signature = signatureOf(node, bodyOf(node), startOf(node));
  const type = declaredType(node, file);
  const definition = define(node, { name: file.text(field(node, "name")!), kind: "property", signature }, file);
  Object.assign(definition, { type, value: field(node, "value") && expression(field(node, "value"), file) });
  file.declare("value", { type });
  if (!isExtensionBlock(node.parent?.parent, file)) return;
  definition.value = file.functionAt(node);
  takeExtended(node, file.openFunction(node), file);
}

function initializerOf(declarator: Node): Node | undefined {
  return childOfType(declarator, "=") && declarator.lastChild!;
}

function defineFields(node: Node, file: FactBuilder): void {
  const declaration = childOfType(node, "variable_declaration")!;
  const declarators = parts(declaration).filter(({ type }) => type === "variable_declarator");
  const kind = modifiersOf(node, file).has("const") ? "constant" : "field";
  const head = signatureOf(node, declarators[0], startOf(node));
  for (const declarator of declarators) {
    const name = file.text(field(declarator, "name") ?? declarator);
    const initializer = initializerOf(declarator);
    const signature = `${head} ${variableSignature(declarator, initializer).replaceAll("@_", "[]")}`;
    const definition = define(node, { name, kind, signature }, file);
    definition.type = declaredType(declaration, file);
    definition.value = initializer && expression(initializer, file);
    if (definition.value) file.expect(definition.value, definition.type);
    // All but the last are left again, so that they stand side by side.
    if (declarator !== declarators.at(-1)) file.scopes.current = file.scope.parent!;
  }
}

function defineEnumMember(node: Node, file: FactBuilder): void {
  const name = field(node, "name")!;
  const signature = signatureOf(node, undefined, name);
  define(node, { name: file.text(name), kind: "constant", signature }, file).type = file.self();
}

/** Declares a name, or each name of `(a, b)`. */
export function declarePattern(pattern: Node, type: Expr | undefined, value: Expr, file: FactBuilder): void {
  if (pattern.type === "identifier") {
    file.spelled.account(pattern);
    file.declare(file.text(pattern), { type, value }, pattern.endIndex);
    return;
  }
  file.operator(pattern, value, "()=", parts(pattern).map(() => UNKNOWN));
  for (const [position, name] of parts(pattern).entries()) {
    const item: Expr = { is: "item", of: type ? instance(type) : value, position };
    if (name.type === "identifier") file.declare(file.text(name), { value: item }, pattern.endIndex);
  }
}

function declareVariables(node: Node, file: FactBuilder): void {
  if (node.parent!.type.endsWith("field_declaration")) return;
  for (const declarator of parts(node).filter(({ type }) => type === "variable_declarator")) {
    const type = declaredType(node, file);
    const value = initializerOf(declarator) ? expression(initializerOf(declarator), file) : UNKNOWN;
    file.expect(value, type);
    declarePattern(declarator.firstNamedChild!, type, value, file);
    if (childOfType(node.parent, "using")) readDisposal(node.parent!, type ? instance(type) : value, file);
  }
}

export const DECLARATIONS: Visitors = {
  ...Object.fromEntries(Object.keys(TYPE_KINDS).map((type) => [type, defineType])),
  method_declaration: defineMethod,
  constructor_declaration: defineMethod,
  destructor_declaration: defineMethod,
  operator_declaration: defineMethod,
  conversion_operator_declaration: defineMethod,
  indexer_declaration: defineMethod,
  local_function_statement: declareFunction,
  lambda_expression: enterFunction,
  anonymous_method_expression: enterFunction,
  property_declaration: defineProperty,
  event_declaration: defineProperty,
  field_declaration: defineFields,
  event_field_declaration: defineFields,
  enum_member_declaration: defineEnumMember,
  variable_declaration: declareVariables,
};
