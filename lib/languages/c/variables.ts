/** Declarations without a body: variables, fields, locals and prototypes. */

import { type Expr, UNKNOWN } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, lineOf, parts, signatureOf, variableSignature } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { type Declarator, declaratorOf, parametersOf, splitName, typeOf } from "./declarators.ts";
import { argumentsIn, expression } from "./expressions.ts";
import { classAround, defineFunction, hasStorage } from "./functions.ts";
import { isPlainC } from "./paths.ts";
import { namesIn, readInitializerList } from "./references.ts";
import { surroundingsOf } from "./surroundings.ts";

export function readDeclaration(node: Node, file: FactBuilder): void {
  const isField = node.type === "field_declaration";
  if (isField ? file.scope.isLocal : node.parent!.type === "friend_declaration") return;
  for (const written of node.childrenForFieldName("declarator")) {
    const declarator = declaratorOf(written);
    declarator.value ??= field(node, "value") ?? field(node, "default_value");
    if (!declarator.name) continue;
    if (file.scope.isLocal) declareLocal(node, declarator, file);
    else if (!declarator.function) defineVariable(node, declarator, file);
    // Without a result type, only a constructor, a destructor or a conversion is declared. The rest are macros.
    else if (field(node, "type") || isSpecialMember(declarator.name, file)) defineFunction(node, declarator, file);
  }
}

function isSpecialMember(name: Node, file: FactBuilder): boolean {
  return name.type !== "identifier" || file.text(name) === classAround(file)?.name;
}

function defineVariable(node: Node, declarator: Declarator, file: FactBuilder): void {
  const isStatic = hasStorage(node, "static");
  const isMember = classAround(file) !== undefined;
  const isConstant = (isStatic || !isMember) && declarator.value !== undefined &&
    node.children.some((child) => child.type === "type_qualifier" && child.text.startsWith("const"));
  const body = field(field(node, "type"), "body");
  const isAlone = !body && node.childrenForFieldName("declarator").length === 1;
  const { name, owner } = splitName(declarator.name!, file);
  const draft = {
    ...surroundingsOf(file).placeOf(node, isStatic),
    ...owner && { owner, visibility: "internal" } as const,
    name,
    kind: isConstant ? "constant" : isMember ? "field" : "variable",
    signature: body
      ? `${signatureOf(node, body)} {…} ${name}`
      : variableSignature(node, isAlone ? declarator.value : undefined),
    type: typeOf(node, declarator, file),
    value: declarator.value && expression(declarator.value, file),
    isStatic: (isMember && isStatic) || undefined,
    isDeclaration: (hasStorage(node, "extern") && !declarator.value) || undefined,
  } as const;
  if (isAlone) file.define(node, draft);
  else file.defineLeaf(node, draft);
  construct(draft.type, declarator, file);
  if (!declarator.value) return;
  const holder: Expr = { is: "name", name, line: lineOf(declarator.name!) };
  if (declarator.value.type === "initializer_list") {
    readInitializerList(declarator.value, draft.type ?? UNKNOWN, holder, file);
  } else for (const stored of namesIn(draft.value!)) file.store(holder, stored);
}

function declareLocal(node: Node, declarator: Declarator, file: FactBuilder): void {
  // A prototype inside a function hides nothing.
  if (hasStorage(node, "extern") || (declarator.function && isPlainC(file.path))) return;
  const type = typeOf(node, declarator, file);
  const value = declarator.value && expression(declarator.value, file);
  declareNames(declarator.name!, type, value, file);
  construct(type, declarator, file);
  if (declarator.value?.type === "initializer_list") {
    readInitializerList(declarator.value, type ?? UNKNOWN, undefined, file);
  }
}

function declareNames(name: Node, type: Expr | undefined, value: Expr | undefined, file: FactBuilder): void {
  if (name.type !== "structured_binding_declarator") {
    file.declare(file.text(name), { type, value }, name.endIndex);
    return;
  }
  parts(name).forEach((part, position) => {
    file.declare(file.text(part), { value: { is: "item", of: value ?? UNKNOWN, position } }, name.endIndex);
  });
}

/** `Box box(a, b)` and `Box box{a, b}` call a constructor. With plain names as arguments, the first reads as a prototype. */
function construct(
  type: Expr | undefined,
  { function: prototype, value, wrappers }: Declarator,
  file: FactBuilder,
): void {
  if (!type || isPlainC(file.path) || wrappers.length !== 1) return;
  if (prototype) {
    const args = parametersOf(prototype, file).map((parameter) => expression(field(parameter, "type"), file));
    if (args.length > 0) file.call(prototype, { callee: type, args, form: "new" });
  } else if (
    value?.type === "argument_list" || (value?.type === "initializer_list" && value.previousSibling?.type !== "=")
  ) {
    file.call(value, { callee: type, args: argumentsIn(value, file), form: "new" });
  }
}

/** `for (auto& item : items)`, and the parameter of a `catch`. */
export function enterWithVariable(node: Node, file: FactBuilder): void {
  file.openBlock(node);
  const declaration = node.type === "catch_clause" ? parts(field(node, "parameters"))[0] : node;
  const declarator = declaratorOf(field(declaration, "declarator"));
  if (!declarator.name) return;
  const range = field(node, "right");
  const value: Expr = { is: "iterated", of: expression(range, file) };
  if (range) file.operator(range, value.of, "for");
  declareNames(declarator.name, typeOf(declaration, declarator, file), value, file);
}
