/** Structs, classes, enums and the other names that types are given. */

import { UNKNOWN } from "../expr.ts";
import type { Base, SymbolKind, Visibility } from "../facts.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field, parts, signatureOf, spanOf, variableSignature } from "../parsing/nodes.ts";
import type { Visitors } from "../parsing/syntax.ts";
import type { Node } from "../parsing/tree/node.ts";
import { declaratorOf, splitName, typeOf } from "./declarators.ts";
import { expression } from "./expressions.ts";
import { classAround } from "./functions.ts";
import { declareTemplateParameters, surroundingsOf, templateAround } from "./surroundings.ts";

const KINDS: Readonly<Record<string, SymbolKind>> = { class_specifier: "class", enum_specifier: "enum" };

/** The first name in `typedef struct {…} name`, which stands in for the missing tag. */
function typedefName(typedef: Node | null): Node | undefined {
  const first = typedef?.type === "type_definition" ? field(typedef, "declarator") : undefined;
  return first?.type.endsWith("_declarator") ? undefined : first;
}

function readSpecifier(node: Node, file: FactBuilder): void {
  const body = field(node, "body");
  // The grammar makes up an empty name for `enum : unsigned {…}`.
  const tag = field(node, "name")?.isMissing ? undefined : field(node, "name");
  if (!body) return readForwardDeclaration(node, tag, file);
  if (tag?.type === "type_identifier") file.spelled.account(tag);
  const parent = node.parent!;
  const alias = typedefName(parent);
  const nameNode = tag ?? alias;
  if (!nameNode) {
    // The members of a bare `union {…};` or `enum {…}` belong to what is around it.
    if (node.type !== "enum_specifier" && field(parent, "declarator")) file.openBlock(node, { hidesSelf: true });
    return;
  }
  const { name, owner } = splitName(nameNode, file);
  const surroundings = surroundingsOf(file);
  const head = signatureOf(templateAround(node) ?? node, body);
  const definition = file.define(node, {
    ...surroundings.placeOf(node),
    ...alias && spanOf(parent),
    ...file.scope.isLocal && { visibility: "private" },
    name,
    owner,
    kind: KINDS[node.type] ?? "struct",
    sharesMembers: (node.type === "enum_specifier" && !childOfType(node, "class", "struct")) || undefined,
    signature: tag ? head : `typedef ${head} {…} ${name}`,
  }, body);
  file.scopes.open(node.endIndex, { isLocal: false, function: undefined });
  surroundings.access.set(file.scope.definition, node.type === "class_specifier" ? "private" : "public");
  declareTemplateParameters(node, file);
  const bases = parts(childOfType(node, "base_class_clause")).filter(({ type }) => type !== "access_specifier");
  if (bases.length > 0) {
    definition.bases = bases.map((it): Base => ({ relation: "extends", type: expression(it, file) }));
  }
}

/** `class Box;`, and the `struct box` of `typedef struct box box_t`, name a type that is defined elsewhere. */
function readForwardDeclaration(node: Node, tag: Node | undefined, file: FactBuilder): void {
  if (tag?.type !== "type_identifier" || file.scope.definition !== undefined && file.enclosing!.kind !== "type") return;
  const parent = node.parent!;
  if (parent.type !== "type_definition" && field(parent, "type")) return;
  surroundingsOf(file).introduce(node, file.text(tag), file.text(tag), true);
}

function defineTypedefs(node: Node, file: FactBuilder): void {
  const specifier = field(node, "type");
  const body = field(specifier, "body");
  const ownName = body && (field(specifier, "name") ?? typedefName(node));
  for (const written of node.childrenForFieldName("declarator")) {
    const declarator = declaratorOf(written);
    const name = declarator.name && file.text(declarator.name);
    if (!name || (ownName && name === file.text(ownName))) continue;
    const isCallback = declarator.wrappers.some(({ type }) => type === "function_declarator");
    const type = isCallback ? UNKNOWN : ownName ? file.name(ownName) : typeOf(node, declarator, file);
    const signature = body ? `${signatureOf(node, body)} {…} ${signatureOf(written)}` : signatureOf(node);
    if (file.scope.isLocal) file.declare(name, { type }, node.endIndex);
    else file.defineLeaf(node, { ...surroundingsOf(file).placeOf(node), name, kind: "type", signature, type });
  }
}

function defineAlias(node: Node, file: FactBuilder): void {
  const name = file.text(field(node, "name")!);
  if (file.scope.isLocal) {
    file.declare(name, { type: expression(field(node, "type"), file) }, node.endIndex);
    return;
  }
  const signature = signatureOf(templateAround(node) ?? node);
  const definition = file.define(node, { ...surroundingsOf(file).placeOf(node), name, kind: "type", signature });
  declareTemplateParameters(node, file);
  definition.type = expression(field(node, "type"), file);
}

function defineEnumerator(node: Node, file: FactBuilder): void {
  const name = file.text(field(node, "name")!);
  const signature = variableSignature(node, field(node, "value"));
  if (file.scope.isLocal) file.declare(name, {});
  else file.defineLeaf(node, { ...surroundingsOf(file).placeOf(node), name, kind: "constant", signature });
}

function readAccess(node: Node, file: FactBuilder): void {
  if (!classAround(file) || node.parent!.type === "base_class_clause") return;
  surroundingsOf(file).access.set(file.scope.definition, file.text(node) as Visibility);
}

export const TYPES: Visitors = {
  struct_specifier: readSpecifier,
  union_specifier: readSpecifier,
  class_specifier: readSpecifier,
  enum_specifier: readSpecifier,
  enumerator: defineEnumerator,
  type_definition: defineTypedefs,
  alias_declaration: defineAlias,
  access_specifier: readAccess,
};
