/** Reads declarators, in which C wraps a name in its pointers, arrays and parameters: `(*handlers[4])(int)`. */

import { oneLine } from "../../base/text.ts";
import type { Expr } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expression, plainPointerTo, pointerTo } from "./expressions.ts";
import { spelling } from "./qualified.ts";

export interface Declarator {
  /** Missing where only a type is given. */
  name?: Node;
  /** From the outermost to the one next to the name. */
  wrappers: Node[];
  /** The `function_declarator`, if the name is that of a function and not of a pointer to one. */
  function?: Node;
  value?: Node;
}

const DEEPEST_DECLARATOR = 20;

export function declaratorOf(outermost: Node | undefined): Declarator {
  const wrappers: Node[] = [];
  let node = outermost;
  while (node && wrappers.length < DEEPEST_DECLARATOR && /(?<!binding)_declarator$/.test(node.type)) {
    if (node.type !== "parenthesized_declarator") wrappers.push(node);
    node = field(node, "declarator") ?? parts(node).find(({ type }) => /declarator|identifier|_name$/.test(type));
  }
  const cast = node?.type === "qualified_identifier" ? node.descendantsOfType(["operator_cast"])[0] : node;
  const innermost = cast?.type === "operator_cast" ? field(cast, "declarator") : wrappers.at(-1);
  return {
    name: node?.isMissing ? undefined : node,
    wrappers,
    function: innermost?.type.endsWith("function_declarator") ? innermost : undefined,
    value: outermost?.type === "init_declarator" ? field(outermost, "value") : undefined,
  };
}

/** The type that a declaration gives to a declarator, or for a function its result. Undefined for `auto`. */
export function typeOf(declaration: Node, declarator: Declarator, file: FactBuilder): Expr | undefined {
  const written = parts(childOfType(declarator.function, "trailing_return_type"))[0] ?? field(declaration, "type");
  if (!written || written.type === "placeholder_type_specifier") return undefined;
  return declarator.wrappers.reduce((type, wrapper): Expr => {
    if (wrapper.type === "array_declarator") return { is: "collection", element: type };
    if (wrapper.type !== "pointer_declarator") return type;
    return type.is === "record" ? pointerTo(type, wrapper, file) : plainPointerTo(type, file);
  }, expression(written, file));
}

/** The last part of a declared name, and what stands before its `::`. */
export function splitName(node: Node, file: FactBuilder): { name: string; owner?: Expr } {
  let owner: Expr | undefined, last = node;
  while (last.type === "qualified_identifier" && field(last, "name")) {
    const scope = field(last, "scope");
    const plain = field(scope, "name") ?? scope;
    if (plain) owner = owner ? file.member(owner, plain) : file.name(plain);
    last = field(last, "name")!;
  }
  const written = file.text(field(last, "name") ?? last);
  const name = last.type === "operator_cast" ? written.split("(")[0] : written;
  return { name: oneLine(name), owner: spelling(owner) ? owner : undefined };
}

/** The parameters of a function. `(void)` has none. */
export function parametersOf(declarator: Node | undefined, file: FactBuilder): Node[] {
  const parameters = parts(field(declarator, "parameters"));
  return parameters.length === 1 && file.text(parameters[0]) === "void" ? [] : parameters;
}

/** The parameter types as both the declaration and the definition of a function would spell them. */
export function overloadOf(declarator: Node, file: FactBuilder): string {
  const types = parametersOf(declarator, file).map((parameter) => {
    const type = field(parameter, "type");
    const marks = declaratorOf(field(parameter, "declarator")).wrappers
      .map((wrapper) => wrapper.type.endsWith("reference_declarator") ? wrapper.firstChild!.type : "*").join("");
    const constancy = marks && childOfType(parameter, "type_qualifier") ? "const " : "";
    return constancy + (type ? file.text(type).replace(/\b(?:\w+::|struct\b)|[\s,]/g, "") : "...") + marks;
  });
  return types.join(",") + (childOfType(declarator, "type_qualifier") ? " const" : "");
}
