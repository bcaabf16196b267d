/** What a Rust file defines: modules, types, traits, `impl` blocks, functions, constants and macros. */

import { clip, oneLine } from "../../base/text.ts";
import { type Expr, type Field, lastName } from "../expr.ts";
import type { Definition, SymbolKind, Visibility } from "../facts.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field, lineOf, parts, signatureOf, variableSignature } from "../parsing/nodes.ts";
import type { Visitors } from "../parsing/syntax.ts";
import type { Node } from "../parsing/tree/node.ts";
import { attributesOf, decoratorsFrom, isTestOnly } from "./attributes.ts";
import { expression } from "./expressions.ts";
import { declareTypeParameters, defineLocalFunction, enterFunction, typeParametersOf } from "./functions.ts";
import { notesOn } from "./notes.ts";
import { bounded, type } from "./paths.ts";
import { addImport, visibilityOf } from "./use_trees.ts";

const LONGEST_TYPE_NAME = 60;

/** The `impl` block that `node` is an item of. */
function implAround(node: Node, file: FactBuilder): Node | undefined {
  return notesOn(file).implOf.get(node.id);
}

/** Defines an item with its attributes and enters it. One inside a function is a local, and gives nothing. */
function defineItem(node: Node, kind: SymbolKind, signature: string, file: FactBuilder): Definition | undefined {
  const nameNode = field(node, "name");
  if (!nameNode) return undefined;
  const name = file.text(nameNode);
  const impl = implAround(node, file);
  if (file.scope.isLocal) {
    const isNamed = !impl && kind !== "field" && kind !== "macro" && kind !== "method" && node.type !== "enum_variant";
    if (isNamed) file.declare(name, { value: kind === "function" ? file.functionAt(node) : undefined });
    if (isNamed && kind === "function") defineLocalFunction(node, name, signature, file);
    file.openBlock(node, { hidesSelf: true });
    return undefined;
  }
  const attributes = attributesOf(node, file);
  const start = lineOf(attributes[0] ?? node);
  const trait = field(impl, "trait");
  const definition = file.define(node, {
    name,
    kind,
    signature,
    start,
    doc: file.docAbove(start) ?? file.docAbove(lineOf(node)),
    visibility: trait ? "public" : inheritedVisibility(file) ?? visibilityOf(node, file),
    owner: impl && ownerOf(impl, file),
    implementing: trait && shortened(trait, file).replace(/^(?:\w*::)+/, ""),
    isTest: isTestOnly(attributes, file) ?? (impl && notesOn(file).testImpls.has(impl.id) || undefined),
  });
  definition.decorators = decoratorsFrom(attributes, file);
  return definition;
}

/** The items of a trait, and the variants of an enum with their fields, are as visible as it is. */
function inheritedVisibility({ enclosing }: FactBuilder): Visibility | undefined {
  return enclosing && /^(?:interface|enum|constant)$/.test(enclosing.kind) ? enclosing.visibility : undefined;
}

function shortened(node: Node, file: FactBuilder): string {
  return clip(oneLine(file.text(node)), LONGEST_TYPE_NAME);
}

/** The type that an `impl` block is for. A slice or tuple has no name, and goes by its spelling. */
function ownerOf(impl: Node, file: FactBuilder): Expr {
  const node = field(impl, "type")!;
  const owner = type(node, file);
  return lastName(owner) === undefined ? { is: "name", name: shortened(node, file), line: lineOf(node) } : owner;
}

function enterImpl(node: Node, file: FactBuilder): void {
  const notes = notesOn(file);
  if (!field(node, "type")) return;
  if (isTestOnly(attributesOf(node, file), file)) notes.testImpls.add(node.id);
  const items = parts(field(node, "body"));
  for (const item of items) notes.implOf.set(item.id, node);
  file.scopes.open(node.endIndex, { hidesSelf: file.scope.isLocal });
  declareTypeParameters([node], [], file);

  file.mention(type(field(node, "type"), file));
  const trait = field(node, "trait");
  if (!trait || childOfType(node, "!") || file.scope.isLocal) return;
  const base = type(trait, file);
  file.mention(base);
  const lent = lentType(lastName(base), items, file);
  (file.facts.addedBases ??= []).push({
    owner: ownerOf(node, file),
    relation: lent ? "embeds" : "implements",
    type: lent ?? base,
    within: file.scope.definition,
  });
}

/** A type has the methods of what it dereferences to, and an iterator those of a list of its items. */
function lentType(trait: string | undefined, items: Node[], file: FactBuilder): Expr | undefined {
  const associated = field(items.find((item) => item.type === "type_item"), "type");
  if (!associated) return undefined;
  if (trait === "Iterator") return { is: "collection", element: type(associated, file) };
  return trait === "Deref" ? type(associated, file) : undefined;
}

function defineFunction(node: Node, file: FactBuilder): void {
  const impl = implAround(node, file);
  const isMethod = impl !== undefined || file.enclosing?.kind === "interface";
  const body = field(node, "body");
  const signature = signatureOf(node, childOfType(node, "where_clause") ?? body);
  const definition = defineItem(node, isMethod ? "method" : "function", signature, file);
  if (definition) {
    const first = parts(field(node, "parameters"))[0];
    const takesSelf = first?.type === "self_parameter" || field(first, "pattern")?.type === "self";
    definition.value = file.functionAt(node);
    definition.isStatic = (isMethod && !takesSelf) || undefined;
    definition.isDeclaration = body ? undefined : true;
  }
  enterFunction(node, impl, file);
}

/** The fields of a tuple struct or variant have numbers for names, and are no definitions of their own. */
function numberedFields(body: Node | undefined, file: FactBuilder): Expr | undefined {
  if (body?.type !== "ordered_field_declaration_list") return undefined;
  const types = body.childrenForFieldName("type");
  return { is: "record", fields: types.map((node, position): Field => [String(position), type(node, file)]) };
}

function headOf(node: Node): string {
  const body = field(node, "body");
  const isTuple = body?.type === "ordered_field_declaration_list";
  return signatureOf(node, childOfType(node, "where_clause") ?? (isTuple ? undefined : body));
}

function defineType(kind: SymbolKind): Visitors[string] {
  return (node, file) => {
    const definition = defineItem(node, kind, headOf(node), file);
    declareTypeParameters([node], typeParametersOf(node).map((it) => file.text(field(it, "name")!)), file);
    if (!definition) return;
    const bounds = parts(field(node, "bounds")).filter(({ type }) => type !== "lifetime");
    if (kind === "interface") definition.bases = bounds.map((it) => ({ relation: "extends", type: type(it, file) }));
    else if (node.type === "associated_type") definition.type = bounded(bounds, file);
    else if (kind === "type") definition.type = type(field(node, "type"), file);
    else definition.type = numberedFields(field(node, "body"), file);
  };
}

function defineVariant(node: Node, file: FactBuilder): void {
  const definition = defineItem(node, "constant", headOf(node), file);
  const body = field(node, "body");
  if (definition) definition.type = body ? numberedFields(body, file) : file.self();
}

function defineValue(kind: SymbolKind): Visitors[string] {
  return (node, file) => {
    const value = field(node, "value");
    // `const _: () = { … }` only makes a scope.
    if (field(node, "name")?.text === "_") return;
    const definition = defineItem(node, kind, variableSignature(node, value), file);
    if (!definition) return file.mention(expression(value, file));
    definition.type = type(field(node, "type"), file);
    definition.value = value && expression(value, file);
  };
}

/** `mod a;` is also an import of the file that holds the module. */
function defineModule(node: Node, file: FactBuilder): void {
  const body = field(node, "body");
  const definition = defineItem(node, "namespace", signatureOf(node, body), file);
  if (!definition || body) return;
  definition.isDeclaration = true;
  addImport(node, { specifier: "self" }, file);
}

function defineMacro(node: Node, file: FactBuilder): void {
  const definition = defineItem(node, "macro", `macro_rules! ${field(node, "name")?.text}`, file);
  const isExported = attributesOf(node, file).some((attribute) => file.text(attribute).startsWith("#[macro_export"));
  if (definition) definition.visibility = isExported ? "public" : "internal";
}

export const ITEMS: Visitors = {
  mod_item: defineModule,
  struct_item: defineType("struct"),
  union_item: defineType("struct"),
  enum_item: defineType("enum"),
  trait_item: defineType("interface"),
  type_item: defineType("type"),
  associated_type: defineType("type"),
  enum_variant: defineVariant,
  field_declaration: defineValue("field"),
  const_item: defineValue("constant"),
  static_item: defineValue("variable"),
  impl_item: enterImpl,
  function_item: defineFunction,
  function_signature_item: defineFunction,
  macro_definition: defineMacro,
};
