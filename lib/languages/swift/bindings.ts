/** The locals that Swift's patterns and conditions bind. */

import { type Expr, instance, present, UNKNOWN } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field, parts } from "../parsing/nodes.ts";
import type { Visitors } from "../parsing/syntax.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expression, nameOf, typeIn } from "./expressions.ts";

const DEEPEST_PATTERN = 12;

/** Binds the names of a pattern from the offset `from` on. Outside a `let` or `var`, a plain name is only compared. */
export function bindPattern(
  pattern: Node,
  value: Expr,
  from: number,
  isBinding: boolean,
  file: FactBuilder,
  depth = 0,
): void {
  if (depth > DEEPEST_PATTERN) return;
  const binds = isBinding || childOfType(pattern, "value_binding_pattern") !== undefined;
  const isCase = childOfType(pattern, ".") !== undefined;
  const cast = childOfType(pattern, "as") && typeIn(pattern, file);
  const held = cast ? instance(cast) : isCase ? UNKNOWN : childOfType(pattern, "?") ? present(value) : value;
  const inner = parts(pattern).filter(({ type }) => type === "pattern");
  const name = inner.length === 0 && !isCase && binds && childOfType(pattern, "simple_identifier");
  if (name) file.declare(nameOf(name, file), { value: held }, from);
  inner.forEach((part, position) => {
    const item: Expr = inner.length > 1 && held.is !== "unknown" ? { is: "item", of: held, position } : held;
    bindPattern(part, item, from, binds, file, depth + 1);
  });
}

/** The clauses of `if let a = b, case .c(let d) = e`, which the grammar gives as one flat list. */
function clausesOf(statement: Node): Node[][] {
  const clauses: Node[][] = [[]];
  let depth = 0;
  for (const child of statement.children.slice(1)) {
    if (child.type === "{" || child.type === "else") break;
    if (child.type === "(" || child.type === ")") depth += child.type === "(" ? 1 : -1;
    if (child.type === "," && depth === 0) clauses.push([]);
    else if (!child.isExtra) clauses.at(-1)!.push(child);
  }
  return clauses;
}

function bindConditions(statement: Node, file: FactBuilder): void {
  for (const clause of clausesOf(statement)) {
    const equals = clause.findIndex(({ type }) => type === "=");
    // `if let box` is short for `if let box = box`.
    const isShort = equals === -1 && clause[0]?.type === "value_binding_pattern" &&
      clause[1]?.type === "simple_identifier";
    if (isShort ? file.text(clause[1]) === "self" : equals === -1) continue;
    const left = isShort ? clause : clause.slice(0, equals), from = clause.at(-1)!.endIndex;
    const value = present(expression(clause[isShort ? 1 : equals + 1], file));
    const binds = left.some(({ type }) => type === "value_binding_pattern");
    if (left[0].type === "value_binding_pattern" && left[1]?.type === "simple_identifier") {
      const type = typeIn(left.find(({ type }) => type === "type_annotation"), file);
      file.declare(nameOf(left[1], file), { type, value }, from);
    } else {
      file.mention(value);
      for (const part of left) if (part.type === "pattern") bindPattern(part, UNKNOWN, from, binds, file);
    }
  }
}

function enterConditional(node: Node, file: FactBuilder): void {
  file.openBlock(node);
  bindConditions(node, file);
}

function enterLoop(node: Node, file: FactBuilder): void {
  file.openBlock(node);
  const item = field(node, "item"), collection = field(node, "collection");
  if (!item || !collection) return;
  const of = expression(collection, file);
  file.operator(collection, of, "for");
  bindPattern(item, { is: "iterated", of }, collection.endIndex, true, file);
}

function enterCase(node: Node, file: FactBuilder): void {
  file.openBlock(node);
  const patterns = parts(node).flatMap((part) => part.type === "switch_pattern" ? parts(part) : part);
  for (const pattern of patterns) if (pattern.type === "pattern") bindPattern(pattern, UNKNOWN, 0, false, file);
  if (node.type === "catch_block" && !field(node, "error")) file.declare("error", {});
}

export const BINDINGS: Visitors = {
  statements: (node, file) => file.openBlock(node),
  if_statement: enterConditional,
  while_statement: enterConditional,
  guard_statement: bindConditions,
  for_statement: enterLoop,
  switch_entry: enterCase,
  catch_block: enterCase,
};
