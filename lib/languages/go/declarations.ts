/** What a Go file declares: functions, types, their members, constants and variables. */

import { type Expr, lastName, text, UNKNOWN } from "../expr.ts";
import type { Definition, SymbolKind, Visibility } from "../facts.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, parts, signatureOf, variableSignature } from "../parsing/nodes.ts";
import type { Visitors } from "../parsing/syntax.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expression, stringValue } from "./expressions.ts";

const KINDS: Readonly<Record<string, SymbolKind>> = { struct_type: "struct", interface_type: "interface" };

function visibilityOf(name: string): Visibility {
  return /^\p{Lu}/u.test(name) ? "public" : "internal";
}

/** The value that the name at `position` gets from the right side of `a, b = …`. */
export function valueAt(values: Expr[], position: number, names: number): Expr {
  if (values.length === names) return values[position];
  return values.length === 1 ? { is: "item", of: values[0], position } : UNKNOWN;
}

function declareTypeParameters(node: Node, file: FactBuilder): void {
  let position = 0;
  for (const declaration of parts(field(node, "type_parameters"))) {
    const type = expression(field(declaration, "type"), file);
    for (const name of declaration.childrenForFieldName("name")) {
      file.declare(file.text(name), { type, typeParameter: position++ });
    }
  }
}

/** Each name of a parameter list with its type; `_` where only a type is given. */
function parametersOf(list: Node | undefined, file: FactBuilder): { name: string; type: Expr; isRest?: true }[] {
  return parts(list).flatMap((declaration) => {
    const written = expression(field(declaration, "type"), file);
    const names = declaration.childrenForFieldName("name").map((name) => file.text(name));
    const typed = declaration.type === "variadic_parameter_declaration"
      ? { type: { is: "collection", element: written } as const, isRest: true as const }
      : { type: written };
    return (names.length > 0 ? names : ["_"]).map((name) => ({ name, ...typed }));
  });
}

function enterFunction(node: Node, file: FactBuilder): void {
  const facts = file.openFunction(node);
  declareTypeParameters(node, file);
  const receiver = parametersOf(field(node, "receiver"), file)[0];
  const parameters = parametersOf(field(node, "parameters"), file);
  const result = field(node, "result");
  const results = result?.type === "parameter_list" ? parametersOf(result, file) : [];
  if (results.length > 1) facts.returns = { is: "list", items: results.map(({ type }) => type) };
  else if (result) facts.returns = results[0]?.type ?? expression(result, file);

  // In `func f(url url.URL)` the type still means the package: the names hold only in the body.
  const bodyStart = field(node, "body")?.startIndex ?? node.endIndex;
  for (const { name, ...draft } of parameters) facts.parameters.push(file.declare(name, draft, bodyStart));
  for (const { name, type } of receiver ? [receiver, ...results] : results) {
    if (name !== "_") file.declare(name, { type }, bodyStart);
  }
  if (receiver?.type.is !== "generic") return;
  receiver.type.args.forEach((arg, typeParameter) => file.declare(lastName(arg) ?? "_", { typeParameter }));
}

function defineFunction(node: Node, file: FactBuilder): void {
  const name = file.text(field(node, "name")!);
  const body = field(node, "body");
  const receiver = field(parts(field(node, "receiver"))[0], "type");
  if (node.type !== "method_elem" || file.isMember(node)) {
    file.define(node, {
      name,
      kind: node.type === "function_declaration" ? "function" : "method",
      visibility: visibilityOf(name),
      signature: signatureOf(node, body),
      owner: receiver && expression(receiver, file),
      value: file.functionAt(node),
      isDeclaration: body ? undefined : true,
    });
  }
  enterFunction(node, file);
}

/** The fields of the unnamed struct that a type is, points at or holds. */
function fieldsIn(type: Node | null | undefined): Node | undefined {
  while (type && /^(?:pointer|slice|array|map)_type$/.test(type.type)) type = type.lastNamedChild;
  return type?.type === "struct_type" ? type.firstNamedChild! : undefined;
}

function defineType(node: Node, file: FactBuilder): void {
  const name = file.text(field(node, "name")!);
  const type = field(node, "type");
  if (!type) return;
  if (file.scope.isLocal) {
    file.declare(name, { type: expression(type, file) }, node.startIndex);
    return;
  }
  const kind = KINDS[type.type] ?? "type";
  const body = kind === "struct" ? type.firstNamedChild! : kind === "interface" ? type : undefined;
  const signature = `type ${body ? `${signatureOf(node, type)} ${kind}` : signatureOf(node)}`;
  const definition = file.define(
    node,
    { name, kind, visibility: visibilityOf(name), signature },
    body ?? fieldsIn(type),
  );
  declareTypeParameters(node, file);
  if (!body) definition.type = expression(type, file);
}

function embed(host: Definition, type: Expr): void {
  (host.bases ??= []).push({ relation: "embeds", type });
}

function defineFields(node: Node, file: FactBuilder): void {
  if (!file.isMember(node)) return;
  const type = expression(field(node, "type"), file);
  const names = node.childrenForFieldName("name").map((name) => file.text(name));
  if (names.length === 0) {
    embed(file.enclosing!, type);
    names.push(lastName(type) ?? "_");
  }
  const tag = field(node, "tag");
  const decorators = tag && [text(stringValue(tag, file))];
  const body = fieldsIn(field(node, "type"));
  defineEach(node, names, file, () => ({ kind: "field", signature: signatureOf(node, body), type, decorators }), body);
}

/** Defines the names of `a, b T` side by side, each spanning the whole declaration. */
function defineEach(
  node: Node,
  names: string[],
  file: FactBuilder,
  describe: (position: number) => Pick<Definition, "kind" | "signature" | "type" | "value" | "decorators">,
  body?: Node,
): void {
  names.forEach((name, position) => {
    if (name === "_") return;
    const draft = { name, visibility: visibilityOf(name), ...describe(position) };
    if (position === names.length - 1) file.define(node, draft, body);
    else file.defineLeaf(node, draft);
  });
}

/** In a group of constants, one without a type and a value repeats those of the one before it. */
function typeOfSpec(node: Node): Node | undefined {
  let spec: Node | null = node;
  for (let steps = 0; spec && steps < 100; steps++, spec = spec.previousNamedSibling) {
    if (field(spec, "type") || field(spec, "value")) return field(spec, "type");
  }
}

function defineVariables(node: Node, file: FactBuilder): void {
  const names = node.childrenForFieldName("name").filter((name) => name.isNamed).map((name) => file.text(name));
  const typeNode = typeOfSpec(node);
  const type = typeNode && expression(typeNode, file);
  const values = parts(field(node, "value")).map((value) => expression(value, file));
  const valueOf = (position: number) => values.length > 0 ? valueAt(values, position, names.length) : undefined;
  if (file.scope.isLocal) {
    names.forEach((name, position) => file.declare(name, { type, value: valueOf(position) }, node.endIndex));
    return;
  }
  const isConstant = node.type === "const_spec";
  const signature = `${isConstant ? "const" : "var"} ${variableSignature(node, field(node, "value"))}`;
  const kind = isConstant ? "constant" : "variable";
  defineEach(node, names, file, (position) => ({ kind, signature, type, value: valueOf(position) }));
}

export const DECLARATIONS: Visitors = {
  function_declaration: defineFunction,
  method_declaration: defineFunction,
  method_elem: defineFunction,
  func_literal: enterFunction,
  function_type: enterFunction,
  type_spec: defineType,
  type_alias: defineType,
  field_declaration: defineFields,
  type_elem: (node, file) => file.isMember(node) && embed(file.enclosing!, expression(node, file)),
  const_spec: defineVariables,
  var_spec: defineVariables,
};
