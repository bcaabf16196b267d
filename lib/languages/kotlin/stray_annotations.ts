/** At the top level, the grammar may take `@Path("/x")` for a statement: an annotation on `("/x")`. */

import { type Expr, UNKNOWN } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expression, typeIn } from "./expressions.ts";

function argumentOf(node: Node | null): Node | undefined {
  const isStatement = node?.type === "annotated_expression" && node.parent!.type === "source_file";
  return isStatement ? childOfType(node, "parenthesized_expression") : undefined;
}

export function readStrayAnnotation(node: Node, file: FactBuilder): void {
  const argument = argumentOf(node);
  if (!argument) return;
  const callee = typeIn(parts(node).findLast(({ type }) => type === "annotation"), file) ?? UNKNOWN;
  file.call(node, { callee, form: "literal", args: [expression(argument, file)] });
}

/** Those that belong to a declaration. */
export function strayAnnotationsBefore(declaration: Node, file: FactBuilder): Expr[] {
  const found: Expr[] = [];
  for (let node = declaration.previousNamedSibling; argumentOf(node); node = node!.previousNamedSibling) {
    found.unshift(file.callAt(node!));
  }
  return found;
}
