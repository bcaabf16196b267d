/** What a PHP file declares: classes and their like, functions, properties and constants. */

import { type Expr } from "../expr.ts";
import type { Base, Definition, SymbolKind, Visibility } from "../facts.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field, parts, signatureOf, variableSignature } from "../parsing/nodes.ts";
import type { Visitors } from "../parsing/syntax.ts";
import type { Node } from "../parsing/tree/node.ts";
import { classOf, expression } from "./expressions.ts";
import { Docblock, isEloquentQuery } from "./types.ts";

const KINDS: Readonly<Record<string, SymbolKind>> = { interface_declaration: "interface", enum_declaration: "enum" };

function decoratorsOf(node: Node, file: FactBuilder): Expr[] | undefined {
  const attributes = field(node, "attributes");
  return attributes && parts(attributes).flatMap(parts)
    .map((it) => field(it, "parameters") ? file.callAt(it) : classOf(it.firstNamedChild, file));
}

/** Where a declaration starts, its attributes aside. */
function headOf(node: Node): Node {
  return node.children.find((child) => child.type !== "attribute_list" && !child.isExtra) ?? node;
}

function modifiersOf(node: Node, file: FactBuilder): Pick<Definition, "visibility" | "isStatic" | "decorators"> {
  const written = childOfType(node, "visibility_modifier");
  const word = written && file.text(written).toLowerCase();
  const visibility: Visibility = word === "private" || word === "protected" ? word : "public";
  return { visibility, isStatic: childOfType(node, "static_modifier") && true, decorators: decoratorsOf(node, file) };
}

function basesIn(clause: Node | undefined, relation: Base["relation"], file: FactBuilder): Base[] {
  return parts(clause).filter(({ type }) => type !== "use_list").map((name) => ({
    relation,
    type: classOf(name, file),
  }));
}

function defineClass(node: Node, file: FactBuilder): void {
  const body = field(node, "body");
  const bases = [
    ...basesIn(childOfType(node, "base_clause"), "extends", file),
    ...basesIn(childOfType(node, "class_interface_clause"), "implements", file),
  ];
  file.define(node, {
    name: file.text(field(node, "name")!),
    kind: KINDS[node.type] ?? "class",
    signature: signatureOf(node, body, headOf(node)),
    bases,
    ...modifiersOf(node, file),
  }, body);
}

function enterAnonymousClass(node: Node, file: FactBuilder): void {
  const clauses = [childOfType(node, "base_clause"), childOfType(node, "class_interface_clause")];
  for (const name of clauses.flatMap(parts)) file.mention(classOf(name, file));
  file.openBlock(node, { hidesSelf: true });
}

function defineFunction(node: Node, file: FactBuilder): void {
  const name = file.text(field(node, "name")!), body = field(node, "body");
  const isMember = file.isMember(node);
  const type = isMember ? file.scope.definition : undefined;
  if (isMember || (node.type === "function_definition" && !file.scope.isLocal)) {
    file.define(node, {
      name,
      kind: !isMember ? "function" : name === "__construct" ? "constructor" : "method",
      signature: signatureOf(node, body, headOf(node)),
      value: file.functionAt(node),
      isDeclaration: body ? undefined : true,
      ...modifiersOf(node, file),
    });
  } else if (node.type === "function_definition") {
    file.defineLocal(node, { name, signature: signatureOf(node, body, headOf(node)), value: file.functionAt(node) });
  }
  enterFunction(node, file, type);
}

/** `type` is the class that promoted parameters become properties of. */
function enterFunction(node: Node, file: FactBuilder, type?: number): void {
  const docblock = new Docblock(node, file);
  const facts = file.openFunction(node);
  facts.returns = docblock.typeOf(field(node, "return_type"), "return");
  // Of which model a query is, only what the function returns can say.
  if (facts.returns && isEloquentQuery(facts.returns, file) && field(node, "body")) {
    file.mention(facts.returns);
    facts.returns = undefined;
  }
  for (const parameter of parts(field(node, "parameters"))) {
    const nameNode = field(parameter, "name");
    if (!nameNode) continue;
    const name = file.text(nameNode).replace(/^&\s*/, ""), fallback = field(parameter, "default_value");
    const declared = docblock.typeOf(field(parameter, "type"), "param", name);
    const isRest = parameter.type === "variadic_parameter" || undefined;
    file.parameter(name, {
      type: isRest && declared ? { is: "collection", element: declared } : declared,
      fallback: fallback && expression(fallback, file),
      decorators: decoratorsOf(parameter, file),
      isRest,
    });
    if (parameter.type !== "property_promotion_parameter" || type === undefined) continue;
    const signature = variableSignature(parameter, fallback, headOf(parameter));
    file.defineLeaf(parameter, { name, kind: "field", signature, type: declared, ...modifiersOf(parameter, file) })
      .within = type;
  }
  if (node.type === "arrow_function") file.returns(expression(field(node, "body"), file));
  // A closure sees only the variables that it asks for.
  for (const variable of parts(childOfType(node, "anonymous_function_use_clause"))) {
    const name = file.text(variable).replace(/^&\s*/, "");
    const value: Expr = { is: "name", name, line: facts.start };
    file.scopes.use(value, node.startIndex);
    file.declare(name, { value }, node.startIndex + 1);
  }
}

/** Defines each of `public int $a = 1, $b;` or `const A = 1, B = 2;`. */
function defineElements(node: Node, file: FactBuilder): void {
  const isConstant = node.type === "const_declaration";
  if (!file.isMember(node) && (file.scope.isLocal || !isConstant)) return;
  const docblock = new Docblock(node, file);
  const elements = parts(node).filter(({ type }) => type.endsWith("_element"));
  for (const element of elements) {
    const [nameNode, value] = parts(element);
    file.spelled.account(nameNode);
    const name = file.text(nameNode), modifiers = modifiersOf(node, file);
    const draft = {
      name,
      kind: isConstant ? "constant" as const : "field" as const,
      signature: elements.length > 1
        ? `${signatureOf(node, elements[0], headOf(node))} ${variableSignature(element, value)}`
        : variableSignature(node, value, headOf(node)),
      type: isConstant ? undefined : docblock.typeOf(field(node, "type"), "var", name),
      value: value && expression(value, file),
      ...modifiers,
      isStatic: isConstant || modifiers.isStatic,
    };
    if (element === elements.at(-1)) file.define(node, draft);
    else file.defineLeaf(node, draft);
  }
}

function defineCase(node: Node, file: FactBuilder): void {
  const value = field(node, "value");
  file.define(node, {
    name: file.text(field(node, "name")!),
    kind: "constant",
    signature: variableSignature(node, value, headOf(node)),
    value: { is: "instance", type: file.self(), value: value && expression(value, file) },
    ...modifiersOf(node, file),
    isStatic: true,
  });
}

export const DECLARATIONS: Visitors = {
  class_declaration: defineClass,
  interface_declaration: defineClass,
  trait_declaration: defineClass,
  enum_declaration: defineClass,
  anonymous_class: enterAnonymousClass,
  use_declaration: (node, file) =>
    file.isMember(node) && file.enclosing!.bases!.push(...basesIn(node, "includes", file)),
  function_definition: defineFunction,
  method_declaration: defineFunction,
  property_hook(node, file) {
    file.spelled.account(childOfType(node, "name")!);
    enterFunction(node, file);
  },
  anonymous_function: (node, file) => enterFunction(node, file),
  arrow_function: (node, file) => enterFunction(node, file),
  property_declaration: defineElements,
  const_declaration: defineElements,
  enum_case: defineCase,
};
