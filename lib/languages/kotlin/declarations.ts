/** What a Kotlin file declares: classes, objects, functions, properties, and the locals within them. */

import { type Expr, UNKNOWN } from "../expr.ts";
import type { Definition, FunctionFacts, SymbolKind } from "../facts.ts";
import { MOST_COMPONENTS } from "../java/semantics.ts";
import {
  declareHeaderConstructor,
  declareReceiver,
  enterLocalClass,
  ifAny,
  type Parameter,
  siblingConstructor,
  typeName,
  visibilityAmong,
} from "../managed/reading.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field, parts, signatureOf, variableSignature } from "../parsing/nodes.ts";
import type { Visitors } from "../parsing/syntax.ts";
import type { Node } from "../parsing/tree/node.ts";
import { argumentsOf, basesOf, expression, isType, nameOf, typeIn } from "./expressions.ts";
import { readStrayAnnotation, strayAnnotationsBefore } from "./stray_annotations.ts";

const BODIES = ["class_body", "enum_class_body", "function_body", "block"];
const ACCESSORS = ["getter", "setter", "property_delegate"];

/** Whether an annotation only marks the place of context parameters. */
function isContext({ type, startIndex }: Node, file: FactBuilder): boolean {
  return type === "annotation" && file.source.startsWith("context(", startIndex);
}

/** The grammar does not read context parameters, so their names and plain types are taken from the text. */
function declareContext(node: Node, file: FactBuilder): void {
  const mark = parts(childOfType(node, "modifiers")).find((it) => isContext(it, file));
  if (!mark) return;
  file.spelled.account(mark);
  const list = file.source.slice(mark.endIndex + 1, file.source.indexOf(")", mark.endIndex));
  for (const [, name, written] of list.matchAll(/(?:^|,)\s*(?:(\w+): *)?(\w+)(?:<[^>]*>+)?/g)) {
    const type = typeName(mark, file, written);
    if (name) file.declare(name, { type });
    else declareReceiver({ type, receiver: "certain" }, file);
  }
}

/** The keywords and annotations of a list of modifiers, and the first of its keywords. */
function readModifiers(list: Node | undefined, file: FactBuilder) {
  const { annotations = [], keywords = [] } = Object.groupBy(
    parts(list),
    ({ type }) => type === "annotation" ? "annotations" : "keywords",
  );
  const written = annotations.filter((it) => !isContext(it, file)).flatMap(parts).filter(({ type }) =>
    type !== "use_site_target"
  );
  return {
    modifiers: new Set(keywords.map((keyword) => file.text(keyword))),
    decorators: ifAny(written.map((annotation) => expression(annotation, file))),
    first: keywords.at(0),
  };
}

/** What the modifiers of a declaration say, and where its signature starts: after the leading annotations. */
function headOf(node: Node, file: FactBuilder) {
  const list = childOfType(node, "modifiers");
  const { modifiers, decorators, first } = readModifiers(list, file);
  const host = node.parent?.parent?.type;
  const traits: Pick<Definition, "visibility" | "decorators" | "isStatic"> = {
    visibility: visibilityAmong(modifiers) ?? "public",
    decorators: ifAny([...strayAnnotationsBefore(node, file), ...decorators ?? []]),
    isStatic: host === "companion_object" || host === "object_declaration" || undefined,
  };
  return { traits, modifiers, start: first ?? list?.nextSibling ?? node };
}

function declareTypeParameters(node: Node, file: FactBuilder): void {
  parts(childOfType(node, "type_parameters")).forEach((parameter, typeParameter) => {
    const name = childOfType(parameter, "identifier");
    if (name) file.declare(nameOf(name, file), { type: typeIn(parameter, file), typeParameter });
  });
}

/** What follows the `=` among the children of `node`. */
function initializerOf(node: Node): Node | undefined {
  const { children } = node;
  const equals = children.findIndex(({ type }) => type === "=");
  return equals === -1 ? undefined : children.slice(equals).find(({ isNamed, isExtra }) => isNamed && !isExtra);
}

function parameterOf(node: Node, list: Node | undefined, fallback: Node | undefined, file: FactBuilder): Parameter {
  const { modifiers, decorators } = readModifiers(list, file);
  const type = typeIn(node, file) ?? UNKNOWN, name = childOfType(node, "identifier") ?? node;
  file.spelled.account(name);
  return {
    name: nameOf(name, file),
    fallback: fallback && expression(fallback, file),
    decorators,
    ...modifiers.has("vararg") ? { type: { is: "collection", element: type }, isRest: true } : { type },
  };
}

/** A primary constructor is part of its class's own declaration, and defines only its `val`s and `var`s. */
function readPrimaryConstructor(node: Node, file: FactBuilder): void {
  const header = childOfType(node, "primary_constructor"), written = parts(childOfType(header, "class_parameters"));
  const parameters = written.map((it) => parameterOf(it, childOfType(it, "modifiers"), initializerOf(it), file));
  if (header && !file.scope.isLocal) declareHeaderConstructor(header, parameters, file);
  const isData = parts(childOfType(node, "modifiers")).some((it) => file.text(it) === "data");
  for (const [position, parameter] of written.entries()) {
    const { name, ...draft } = parameters[position];
    if (file.scope.isLocal || !childOfType(parameter, "val", "var")) {
      file.declare(name, draft);
      continue;
    }
    const { traits: { visibility }, start } = headOf(parameter, file);
    const signature = variableSignature(parameter, initializerOf(parameter), start);
    const { type, fallback: value, decorators } = draft;
    const answersTo = isData ? [name, `component${position + 1}`] : undefined;
    file.defineLeaf(parameter, { name, kind: "field", visibility, signature, type, value, decorators, answersTo });
  }
}

/** Enters the body of an object expression, a local class or an enum entry. */
export function enterClassBody(node: Node, bases: Expr[], file: FactBuilder): void {
  const body = childOfType(node, "class_body");
  if (body) enterLocalClass(body, bases, file);
}

function defineClass(node: Node, file: FactBuilder): void {
  const name = nameOf(field(node, "name")!, file);
  if (file.scope.isLocal) {
    file.declare(name, {});
    enterLocalClass(node, basesOf(node, file), file);
    declareTypeParameters(node, file);
  } else {
    const { traits, modifiers, start } = headOf(node, file);
    const kind: SymbolKind = childOfType(node, "interface") ? "interface" : modifiers.has("enum") ? "enum" : "class";
    const signature = signatureOf(node, childOfType(node, ...BODIES), start);
    const definition = file.define(node, { name, kind, signature, ...traits });
    declareTypeParameters(node, file);
    definition.bases = ifAny(basesOf(node, file).map((type) => ({ relation: "extends", type })));
  }
  readPrimaryConstructor(node, file);
}

/** After an annotation, the grammar takes `annotation class Marker` for a call of the infix function `class`. */
export function defineBareClass(node: Node, file: FactBuilder): void {
  const [modifier, , name] = parts(node);
  file.spelled.account(node);
  const annotated = node.parent!.type === "annotated_expression" ? node.parent! : node;
  file.defineLeaf(annotated, {
    name: nameOf(name, file),
    kind: "class",
    visibility: visibilityAmong(new Set([file.text(modifier)])) ?? "public",
    signature: signatureOf(node),
    decorators: readModifiers(annotated, file).decorators,
  });
}

function defineAlias(node: Node, file: FactBuilder): void {
  const { traits, start } = headOf(node, file);
  const name = nameOf(field(node, "type")!, file);
  const definition = file.define(node, {
    name,
    kind: "type",
    signature: signatureOf(node, undefined, start),
    ...traits,
  });
  declareTypeParameters(node, file);
  definition.type = typeIn(node, file);
}

function defineEnumEntry(node: Node, file: FactBuilder): void {
  const name = childOfType(node, "identifier")!;
  const { traits } = headOf(node, file);
  const signature = signatureOf(node, childOfType(node, "class_body"), name);
  file.define(node, {
    name: nameOf(name, file),
    kind: "constant",
    signature,
    type: file.self(),
    ...traits,
    isStatic: true,
  });
  file.call(node, { ...siblingConstructor(file), ...argumentsOf(childOfType(node, "value_arguments"), file) });
  enterClassBody(node, [{ is: "self" }], file);
}

/** A type before the parameters is the receiver, and one after them the result. */
function readTypesAround(list: Node | undefined, node: Node, facts: FunctionFacts, file: FactBuilder): void {
  for (const written of parts(node).filter(isType)) {
    const type = expression(written, file);
    if (list && written.startIndex > list.startIndex) facts.returns = type;
    else facts.receiver = declareReceiver({ type, receiver: "certain" }, file);
  }
}

function readExpressionBody(node: Node, file: FactBuilder): void {
  const body = childOfType(node, "function_body");
  const result = body && initializerOf(body);
  if (result) file.returns(expression(result, file));
}

/** The grammar lists a parameter's modifiers before it and its default after it, side by side. */
function enterFunction(node: Node, file: FactBuilder): void {
  const facts = file.openFunction(node);
  const list = childOfType(node, "function_value_parameters");
  declareTypeParameters(node, file);
  declareContext(node, file);
  readTypesAround(list, node, facts, file);
  const items = parts(list);
  for (const [position, item] of items.entries()) {
    if (item.type !== "parameter") continue;
    const [before, after]: (Node | undefined)[] = [items[position - 1], items[position + 1]];
    const modifiers = before?.type === "parameter_modifiers" ? before : undefined;
    const { name, ...draft } = parameterOf(
      item,
      modifiers,
      after?.type.startsWith("parameter") ? undefined : after,
      file,
    );
    file.parameter(name, draft);
  }
  readExpressionBody(node, file);
}

function readFunctionType(node: Node, file: FactBuilder): void {
  const facts = file.openFunction(node);
  const list = childOfType(node, "function_type_parameters");
  readTypesAround(list, node, facts, file);
  for (const item of parts(list)) {
    file.parameter("", { type: isType(item) ? expression(item, file) : typeIn(item, file) });
  }
}

function defineFunction(node: Node, file: FactBuilder): void {
  const isConstructor = node.type === "secondary_constructor";
  const name = isConstructor ? "constructor" : nameOf(field(node, "name")!, file);
  const value = file.functionAt(node);
  if (file.scope.isLocal) {
    file.declare(name, { value });
    const signature = signatureOf(node, childOfType(node, ...BODIES), headOf(node, file).start);
    if (node.parent!.type !== "class_body") file.defineLocal(node, { name, signature, value });
  } else {
    const { traits, start } = headOf(node, file);
    const body = childOfType(node, ...BODIES);
    const kind = isConstructor ? "constructor" : file.enclosing ? "method" : "function";
    const signature = signatureOf(node, body, start);
    file.define(node, {
      name,
      kind,
      signature,
      value,
      isDeclaration: body || isConstructor ? undefined : true,
      ...traits,
    });
  }
  enterFunction(node, file);
}

/** Declares `name: Type`, or each name of `(a, b)`. */
export function declareVariable(node: Node, value: Expr, visibleFrom: number, file: FactBuilder): void {
  const variables = node.type === "multi_variable_declaration" ? parts(node) : [node];
  variables.forEach((variable, position) => {
    const name = nameOf(childOfType(variable, "identifier") ?? variable, file);
    const type = typeIn(variable, file);
    if (variable === node) file.expect(value, type);
    else if (name !== "_" && position < MOST_COMPONENTS) file.operator(variable, value, `component${position + 1}`);
    file.declare(name, { type, value: variable === node ? value : { is: "item", of: value, position } }, visibleFrom);
  });
}

function defineProperty(node: Node, file: FactBuilder): void {
  const variable = childOfType(node, "variable_declaration", "multi_variable_declaration");
  if (!variable) return;
  const initializer = initializerOf(node);
  const origin = initializer ?? childOfType(node, "property_delegate");
  if (file.scope.isLocal) {
    const visibleFrom = node.parent!.type === "class_body" ? 0 : node.endIndex;
    return declareVariable(variable, expression(origin, file), visibleFrom, file);
  }
  const { traits, modifiers, start } = headOf(node, file);
  const definition = file.define(node, {
    name: nameOf(childOfType(variable, "identifier") ?? variable, file),
    kind: modifiers.has("const") ? "constant" : file.enclosing ? "field" : "variable",
    signature: initializer
      ? variableSignature(node, initializer, start)
      : signatureOf(node, childOfType(node, ...ACCESSORS), start),
    ...traits,
  });
  declareTypeParameters(node, file);
  declareContext(node, file);
  definition.type = typeIn(variable, file);
  const extended = typeIn(node, file);
  if (extended) {
    // An extension is found as its getter would be: a function of the value that it extends.
    const value = file.functionAt(childOfType(node, "getter") ?? node);
    file.facts.functions[value.index].receiver = declareReceiver({ type: extended, receiver: "certain" }, file);
    Object.assign(definition, { kind: "property", value });
    return;
  }
  if (!origin) return;
  definition.value = expression(origin, file);
  file.expect(definition.value, definition.type);
}

function enterAccessor(node: Node, file: FactBuilder): void {
  file.openFunction(node);
  const type = file.enclosing?.type;
  for (const name of parts(node).filter((part) => part.type === "identifier")) {
    file.declare(nameOf(name, file), { type });
  }
  file.declare("field", { type });
  readExpressionBody(node, file);
}

export const DECLARATIONS: Visitors = {
  annotated_expression: readStrayAnnotation,
  class_declaration: defineClass,
  object_declaration: defineClass,
  type_alias: defineAlias,
  enum_entry: defineEnumEntry,
  function_declaration: defineFunction,
  secondary_constructor: defineFunction,
  anonymous_function: enterFunction,
  function_type: readFunctionType,
  property_declaration: defineProperty,
  getter: enterAccessor,
  setter: enterAccessor,
};
