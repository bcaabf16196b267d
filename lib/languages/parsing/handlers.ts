/** Visitors and translators for the nodes that mean the same in every language. */

import type { Expr } from "../expr.ts";
import type { FactBuilder } from "./builder.ts";
import type { Node } from "./tree/node.ts";

export function openBlock(node: Node, file: FactBuilder): void {
  file.openBlock(node);
}

export function asName(node: Node, file: FactBuilder): Expr {
  return file.name(node);
}

export function asLiteral(node: Node, file: FactBuilder): Expr {
  return { is: "literal", value: file.text(node) };
}

export function asCall(node: Node, file: FactBuilder): Expr {
  return file.callAt(node);
}

export function asFunction(node: Node, file: FactBuilder): Expr {
  return file.functionAt(node);
}
