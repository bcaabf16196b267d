/** The patterns of `match`, whose names either capture a value or refer to a class, an attribute or a constant. */

import { type Expr, instance, UNKNOWN } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { parts } from "../parsing/nodes.ts";
import type { Visitors } from "../parsing/syntax.ts";
import type { Node } from "../parsing/tree/node.ts";
import { bindPattern } from "./assignments.ts";

function dottedName(node: Node, file: FactBuilder): Expr {
  const [first, ...members] = parts(node);
  return members.reduce((of: Expr, name) => file.member(of, name), file.name(first));
}

/** What a pattern shows its subject to be. */
function matchedBy(pattern: Node | undefined, file: FactBuilder): Expr {
  const inner = pattern?.type === "case_pattern" ? parts(pattern)[0] : pattern;
  return inner?.type === "class_pattern" ? instance(dottedName(parts(inner)[0], file)) : UNKNOWN;
}

/** `case Box() as box`. */
export function readCapture(node: Node, file: FactBuilder): void {
  const [pattern, name] = parts(node);
  bindPattern(name, matchedBy(pattern, file), file);
}

export const PATTERNS: Visitors = {
  dotted_name(node, file) {
    const { type } = node.parent!;
    if (!type.endsWith("_pattern")) return;
    if (type === "class_pattern" || parts(node).length > 1) file.mention(dottedName(node, file));
    else bindPattern(parts(node)[0], UNKNOWN, file);
  },
  keyword_pattern(node, file) {
    // The grammar puts the `as` of `size=1 as one` around the keyword.
    let whole = node.parent!;
    while (whole.type === "case_pattern" || whole.type === "as_pattern") whole = whole.parent!;
    file.mention(file.member(matchedBy(whole, file), parts(node)[0]));
  },
  splat_pattern: (node, file) => bindPattern(parts(node)[0], UNKNOWN, file),
};
