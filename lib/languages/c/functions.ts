/** Functions and methods: their prototypes and their definitions. */

import { type Expr, lastName, UNKNOWN } from "../expr.ts";
import { type Definition, type FunctionFacts, isTypeKind } from "../facts.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field, lineOf, parts, signatureOf, spanOf } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { type Declarator, declaratorOf, overloadOf, parametersOf, splitName, typeOf } from "./declarators.ts";
import { expression } from "./expressions.ts";
import { defineByMacro, macroHeadOf } from "./macro_functions.ts";
import { qualify, spelling } from "./qualified.ts";
import { namesIn } from "./references.ts";
import { declareTemplateParameters, surroundingsOf, templateAround } from "./surroundings.ts";

export function hasStorage(node: Node, storage: "static" | "extern"): boolean {
  return node.children.some((child) => child.type === "storage_class_specifier" && child.text === storage);
}

/** The class whose body is being read. */
export function classAround(file: FactBuilder): Definition | undefined {
  return file.enclosing && isTypeKind(file.enclosing.kind) ? file.enclosing : undefined;
}

/** Enters the function that `node` is, and declares the parameters of its declarator. */
function enterFunction(node: Node, declarator: Node | undefined, file: FactBuilder): FunctionFacts {
  const facts = file.openFunction(node);
  // In `void f(struct list *list)` the type is not the parameter: the names hold only after the list.
  const visibleFrom = field(declarator, "parameters")?.endIndex;
  for (const parameter of parametersOf(declarator, file)) {
    const declared = declaratorOf(field(parameter, "declarator"));
    const fallback = field(parameter, "default_value");
    const name = declared.name ?? (parameter.type === "identifier" ? parameter : undefined);
    facts.parameters.push(file.declare(name ? file.text(name) : "_", {
      type: typeOf(parameter, declared, file),
      fallback: fallback && expression(fallback, file),
      isRest: parameter.type.startsWith("variadic") || undefined,
    }, visibleFrom));
  }
  if (childOfType(field(declarator, "parameters"), "...")) facts.parameters.push(file.declare("_", { isRest: true }));
  return facts;
}

/** A lambda that a local is declared with goes by that name. */
export function enterLambda(node: Node, file: FactBuilder): void {
  const name = node.parent?.type === "init_declarator" ? field(node.parent, "declarator") : undefined;
  if (name?.type === "identifier" && file.scope.isLocal) {
    const signature = signatureOf(node.parent!.parent!, field(node, "body"));
    file.defineLocal(node, { name: file.text(name), start: lineOf(name), signature, value: file.functionAt(node) });
  }
  enterFunction(node, field(node, "declarator"), file);
  for (const capture of parts(field(node, "captures"))) {
    const copy = capture.type === "lambda_capture_initializer" ? field(capture, "left") : undefined;
    if (copy) file.declare(file.text(copy), { value: expression(field(capture, "right"), file) }, capture.endIndex);
  }
}

/** Reads a `function_definition`. */
export function readFunction(node: Node, file: FactBuilder): void {
  const declarator = declaratorOf(field(node, "declarator"));
  const head = macroHeadOf(node, file);
  if (file.scope.isLocal) file.openBlock(node);
  else if (head && head.macro !== classAround(file)?.name) defineByMacro(node, head, file);
  else if (declarator.function && declarator.name) defineFunction(node, declarator, file);
  else file.openBlock(node);
}

/** Defines a function, with or without a body. One that this file has declared before takes that declaration's place. */
export function defineFunction(node: Node, declarator: Declarator, file: FactBuilder): void {
  const surroundings = surroundingsOf(file);
  const { name, owner } = splitName(declarator.name!, file);
  const host = classAround(file);
  const hostName = host?.name ?? (owner && lastName(owner));
  const isDefinition = node.type === "function_definition";
  const isStatic = hasStorage(node, "static");
  const extent = isDefinition || node.childrenForFieldName("declarator").length === 1 ? node : declarator.function!;
  const body = childOfType(node, "field_initializer_list") ?? field(node, "body");
  const place = surroundings.placeOf(node, isStatic);
  const draft: Definition = {
    ...spanOf(node),
    ...place,
    ...owner && { owner, visibility: "internal" },
    name,
    kind: hostName === undefined ? "function" : hostName === name ? "constructor" : "method",
    signature: signatureOf(templateAround(node) ?? node, body),
    value: file.functionAt(extent),
    overload: overloadOf(declarator.function!, file),
    isStatic: (host && isStatic) || undefined,
    isDeclaration: !isDefinition || undefined,
  };

  const key = `${qualify(place.package, qualify(host?.name ?? spelling(owner), name))}(${draft.overload})`;
  const earlier = isDefinition ? surroundings.prototypes.get(key) : undefined;
  const prototype = earlier === undefined ? undefined : file.facts.definitions[earlier];
  const declared = prototype?.value;
  if (prototype) {
    const { start, end, signature, value } = draft;
    const doc = file.docAbove(start) ?? prototype.doc;
    Object.assign(prototype, { start, end, signature, value, doc, isDeclaration: undefined });
    surroundings.prototypes.delete(key);
    file.scopes.open(node.endIndex, { definition: earlier });
  } else {
    // The members of a nested class could be mistaken for those of an outer one of the same name.
    if (!isDefinition && host?.within === undefined) surroundings.prototypes.set(key, file.facts.definitions.length);
    file.define(extent, draft);
  }
  const facts = enterFunction(extent, declarator.function, file);
  declareTemplateParameters(node, file);
  facts.returns = typeOf(node, declarator, file);
  if (declared) inheritDefaults(facts, declared, file);
  if (extent !== node) file.scopes.advanceTo(extent.endIndex);
}

function inheritDefaults({ parameters }: FunctionFacts, declared: Expr, { facts }: FactBuilder): void {
  if (declared.is !== "function") return;
  facts.functions[declared.index].parameters.forEach((local, position) => {
    const parameter = facts.locals[parameters[position]];
    if (parameter) parameter.fallback ??= facts.locals[local].fallback;
  });
}

/** `Base(…)` before a constructor's body constructs that base, and `field(…)` sets that field. */
export function readInitializer(node: Node, file: FactBuilder): void {
  const [target, list] = [node.firstNamedChild!, parts(node).at(-1)];
  const args = parts(list).map((argument) => expression(argument, file));
  const isType = target.type !== "field_identifier" || /^[A-Z]/.test(file.text(target));
  const written = target.type !== "field_identifier"
    ? expression(target, file)
    : isType
    ? file.name(target)
    : file.member(file.self(), target);
  if (!isType) file.write(written);
  for (const stored of isType || args.length !== 1 ? [] : namesIn(args[0])) file.store(written, stored);
  file.call(node, { callee: isType ? written : UNKNOWN, args, form: "new" });
}
