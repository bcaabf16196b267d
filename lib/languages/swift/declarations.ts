/** What a Swift file declares: types, extensions, functions, properties and cases. */

import { type Expr, orNull, UNKNOWN } from "../expr.ts";
import type { Base, Definition, SymbolKind, Visibility } from "../facts.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field, lineOf, parts, signatureOf, variableSignature } from "../parsing/nodes.ts";
import type { Visitors } from "../parsing/syntax.ts";
import type { Node } from "../parsing/tree/node.ts";
import { bindPattern } from "./bindings.ts";
import { expression, nameOf, typeIn, wholeValue } from "./expressions.ts";

const KINDS: Readonly<Record<string, SymbolKind>> = {
  struct: "struct",
  enum: "enum",
  protocol: "interface",
  extension: "namespace",
};

const ACCESS_LEVELS: ReadonlyMap<string, Visibility> = new Map([
  ["open", "public"],
  ["public", "public"],
  ["package", "internal"],
  ["internal", "internal"],
  ["fileprivate", "private"],
  ["private", "private"],
]);

function modifiersOf(node: Node, file: FactBuilder): Pick<Definition, "visibility" | "isStatic" | "decorators"> {
  const modifiers = parts(childOfType(node, "modifiers"));
  const words = modifiers.filter(({ type }) => type !== "attribute").map((modifier) => file.text(modifier));
  const attributes = modifiers.filter(({ type }) => type === "attribute")
    .map((it) => childOfType(it, "(") ? file.callAt(it) : expression(it.firstNamedChild, file));
  const host = file.enclosing;
  const followsHost = host?.isExtension || host?.kind === "interface" || node.type === "enum_entry";
  const written = words.map((word) => ACCESS_LEVELS.get(word)).find((level) => level !== undefined);
  const isOfClass = node.type === "function_declaration" && childOfType(node, "class") !== undefined;
  return {
    visibility: written ?? (followsHost && host ? host.visibility : "internal"),
    isStatic: words.includes("static") || words.includes("class") || isOfClass || undefined,
    decorators: attributes.length > 0 ? attributes : undefined,
  };
}

/** Where a declaration starts, its attributes aside. */
function headOf(node: Node): Node {
  const children = node.children.flatMap((child) => child.type === "modifiers" ? child.children : child);
  return children.find((child) => child.type !== "attribute" && !child.isExtra) ?? node;
}

function declareTypeParameters(node: Node, file: FactBuilder): void {
  const constraints = parts(childOfType(node, "type_constraints")).flatMap(parts);
  parts(childOfType(node, "type_parameters")).forEach((parameter, typeParameter) => {
    const name = file.text(parameter.firstNamedChild ?? parameter);
    const constraint = constraints.find((it) => it.firstNamedChild && file.text(it.firstNamedChild) === name);
    file.declare(name, { type: typeIn(parameter, file) ?? typeIn(constraint, file), typeParameter });
  });
}

/** A type inside a function is a local, and so are its members. */
function enterLocalType(node: Node, name: string, file: FactBuilder): void {
  file.declare(name, {});
  file.openBlock(node, { hidesSelf: true });
}

function defineType(node: Node, file: FactBuilder): void {
  const nameNode = field(node, "name"), body = field(node, "body");
  if (!nameNode) return;
  if (file.scope.isLocal) return enterLocalType(node, nameOf(nameNode, file), file);
  const kind = KINDS[field(node, "declaration_kind")!.type] ?? "class";
  const isExtension = kind === "namespace" || undefined;
  const path = nameNode.type === "user_type" ? parts(nameNode).filter(({ type }) => type !== "type_arguments") : [];
  const names = path.length > 0 ? path.map((part) => nameOf(part, file)) : [typeName(nameNode, file)];
  const signature = signatureOf(node, body, headOf(node));
  const draft = { kind, signature, isExtension, isRepeat: isExtension, ...modifiersOf(node, file) };
  for (const name of names.slice(0, -1)) file.define(node, { ...draft, name, decorators: undefined }).doc = undefined;
  const definition = file.define(node, { ...draft, name: names.at(-1)! }, body);
  declareTypeParameters(node, file);
  definition.bases = parts(node).filter(({ type }) => type === "inheritance_specifier")
    .map((it): Base => ({ relation: isExtension ? "implements" : "extends", type: typeIn(it, file) ?? UNKNOWN }));
}

/** An extension of a type that the file has already named shares its symbol, which takes on the conformances. */
export function joinExtensions({ facts: { definitions } }: FactBuilder): void {
  const paths: string[] = [], firsts = new Map<string, Definition>();
  for (const definition of definitions) {
    const path = `${definition.within === undefined ? "" : paths[definition.within]}.${definition.name}`;
    paths.push(path);
    const first = firsts.get(path);
    if (!first) firsts.set(path, definition);
    else if (definition.isRepeat) first.bases = [...first.bases ?? [], ...definition.bases ?? []];
  }
}

/** `extension [Box]` has no name but its text. */
function typeName(node: Node, file: FactBuilder): string {
  return node.type === "type_identifier" ? nameOf(node, file) : signatureOf(node);
}

function defineAlias(node: Node, file: FactBuilder): void {
  const name = nameOf(childOfType(node, "type_identifier")!, file);
  if (file.scope.isLocal) return void file.declare(name, { type: typeIn(node, file) });
  const signature = signatureOf(node, undefined, headOf(node));
  const definition = file.define(node, { name, kind: "type", signature, ...modifiersOf(node, file) });
  declareTypeParameters(node, file);
  definition.type = typeIn(node, file);
}

const KEYWORD_NAMES: Readonly<Record<string, string>> = {
  init_declaration: "init",
  deinit_declaration: "deinit",
  subscript_declaration: "subscript",
};

function defineLocalFunction(node: Node, name: string, signature: string, file: FactBuilder): void {
  file.defineLocal(node, { name, signature, value: file.functionAt(node), isStatic: file.enclosing?.isStatic });
}

function defineFunction(node: Node, file: FactBuilder): void {
  const name = KEYWORD_NAMES[node.type] ?? nameOf(field(node, "name") ?? node, file);
  const body = childOfType(node, "function_body", "computed_property");
  const value = file.functionAt(node);
  if (file.scope.isLocal) {
    file.declare(name, { value });
    if (node.parent!.type === "statements") {
      defineLocalFunction(node, name, signatureOf(node, body, headOf(node)), file);
    }
  } else {
    file.define(node, {
      name,
      kind: name === "init" ? "constructor" : file.enclosing ? "method" : "function",
      signature: signatureOf(node, body, headOf(node)),
      value,
      isDeclaration: body ? undefined : true,
      ...modifiersOf(node, file),
    });
  }
  const facts = file.openFunction(node);
  declareTypeParameters(node, file);
  if (name !== "init") facts.returns = typeIn(node, file);
  else facts.returns = childOfType(node, "?") ? orNull(file.self()) : file.self();
  const children = node.children;
  children.forEach((parameter, position) => {
    if (parameter.type !== "parameter") return;
    const names = parts(parameter).filter(({ type }) => type === "simple_identifier").map((it) => nameOf(it, file));
    const type = typeIn(parameter, file), isRest = childOfType(parameter, "...") && true;
    const draft = {
      label: names[0] === "_" || (name === "subscript" && names.length === 1) ? undefined : names[0],
      type: isRest && type ? { is: "collection", element: type } as const : type ?? UNKNOWN,
      fallback: children[position + 1]?.type === "=" ? expression(children[position + 2], file) : undefined,
      isRest,
    };
    facts.parameters.push(file.declare(names.at(-1) ?? "_", draft, body?.startIndex ?? node.endIndex));
  });
}

/** A closure that a local is declared with is a local function. */
function enterClosure(node: Node, file: FactBuilder): void {
  const declaration = node.parent!, pattern = node.previousSibling?.previousSibling;
  const name = declaration.parent?.type === "statements" && pattern?.type === "pattern" &&
    field(pattern, "bound_identifier");
  if (name && lineOf(name) === lineOf(node)) {
    defineLocalFunction(node, nameOf(name, file), signatureOf(declaration, node), file);
  }
  const facts = file.openFunction(node);
  const signature = field(node, "type");
  facts.returns = typeIn(signature, file);
  for (const parameter of parts(childOfType(signature, "lambda_function_type_parameters"))) {
    file.parameter(file.text(childOfType(parameter, "simple_identifier") ?? parameter), {
      type: typeIn(parameter, file),
    });
  }
  if (!signature) { for (const name of ["$0", "$1"]) file.parameter(name, {}); }
  for (const capture of parts(field(node, "captures"))) {
    const name = field(capture, "name"), value = field(capture, "value");
    if (name && value) file.declare(file.text(name), { value: expression(value, file) }, capture.endIndex);
  }
}

function enterFunctionType(node: Node, file: FactBuilder): void {
  file.openFunction(node).returns = expression(node.lastNamedChild, file);
  for (const item of parts(field(node, "params"))) file.parameter("_", { type: typeIn(item, file) ?? UNKNOWN });
}

/** The bindings of `var a = 1, b: Box`, each from its pattern up to the next. */
function bindingsOf(node: Node): { pattern: Node; annotation?: Node; value?: Node; body?: Node }[] {
  const bindings: ReturnType<typeof bindingsOf> = [];
  node.children.forEach((child, position, children) => {
    const current = bindings.at(-1);
    if (child.type === "pattern") bindings.push({ pattern: child });
    else if (current && child.type === "type_annotation") current.annotation = child;
    else if (current && child.type === "=") current.value = children[position + 1];
    else if (current && /^(?:computed_property|willset_didset_block)$/.test(child.type)) current.body = child;
  });
  return bindings;
}

function defineProperties(node: Node, file: FactBuilder): void {
  const bindings = bindingsOf(node);
  for (const binding of bindings) {
    const { pattern, annotation, body } = binding;
    const type = typeIn(annotation, file), value = binding.value && wholeValue(binding.value, file);
    const nameNode = childOfType(pattern, "simple_identifier");
    if (!nameNode) bindPattern(pattern, value ?? UNKNOWN, node.endIndex, true, file);
    else if (file.scope.isLocal) file.declare(nameOf(nameNode, file), { type, value }, node.endIndex);
    else {
      const isComputed = body?.type === "computed_property" || node.type === "protocol_property_declaration";
      const isConstant = childOfType(node, "value_binding_pattern")?.firstChild?.type === "let";
      const modifiers = modifiersOf(node, file);
      const isOfInstance = file.enclosing !== undefined && !modifiers.isStatic;
      const draft = {
        name: nameOf(nameNode, file),
        kind: isComputed ? "property" : isOfInstance ? "field" : isConstant ? "constant" : "variable",
        signature: binding.value && bindings.length === 1
          ? variableSignature(node, binding.value, headOf(node))
          : signatureOf(node, body, headOf(node)),
        type,
        value,
        ...modifiers,
      } as const;
      if (binding === bindings.at(-1)) file.define(node, draft);
      else file.defineLeaf(node, draft);
    }
  }
}

function defineCases(node: Node, file: FactBuilder): void {
  if (file.scope.isLocal) return;
  const names = node.childrenForFieldName("name").filter(({ type }) => type === "simple_identifier");
  const raw = names.length === 1 ? field(node, "raw_value") : undefined;
  for (const name of names) {
    const value: Expr = { is: "instance", type: file.self(), value: raw && expression(raw, file) };
    const draft = { name: nameOf(name, file), signature: signatureOf(node, undefined, headOf(node)), value };
    file.defineLeaf(node, { ...draft, kind: "constant", ...modifiersOf(node, file), isStatic: true });
  }
}

export const DECLARATIONS: Visitors = {
  class_declaration: defineType,
  protocol_declaration: defineType,
  typealias_declaration: defineAlias,
  associatedtype_declaration: defineAlias,
  function_declaration: defineFunction,
  protocol_function_declaration: defineFunction,
  init_declaration: defineFunction,
  deinit_declaration: defineFunction,
  subscript_declaration: defineFunction,
  lambda_literal: enterClosure,
  function_type: enterFunctionType,
  property_declaration: defineProperties,
  protocol_property_declaration: defineProperties,
  enum_entry: defineCases,
};
