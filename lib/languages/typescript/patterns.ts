/** Destructuring: which names a pattern binds, and to what. */

import { type Expr, orElse, UNKNOWN } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, lineOf, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expression, unquoted } from "./expressions.ts";

const DEEPEST_PATTERN = 16;

/** Each name in `pattern`, with the part of `value` that it receives. */
export function bindings(pattern: Node | undefined, value: Expr, file: FactBuilder, depth = 0): [Node, Expr][] {
  if (!pattern || depth > DEEPEST_PATTERN) return [];
  const within = (part: Node | undefined, received: Expr) => bindings(part, received, file, depth + 1);
  switch (pattern.type) {
    case "identifier":
      return [[pattern, value]];
    case "shorthand_property_identifier_pattern":
      return [[pattern, file.member(value, pattern)]];
    case "pair_pattern": {
      const name = unquoted(field(pattern, "key")!, file);
      return within(field(pattern, "value"), { is: "member", of: value, name, line: lineOf(pattern) });
    }
    case "object_assignment_pattern":
    case "assignment_pattern": {
      const fallback = expression(field(pattern, "right"), file);
      return within(field(pattern, "left"), value).map(([name, received]) => [name, orElse(received, fallback)]);
    }
    case "rest_pattern":
      return within(parts(pattern)[0], UNKNOWN);
    case "object_pattern":
      return parts(pattern).flatMap((part) => within(part, value));
    case "array_pattern": {
      let position = 0;
      return pattern.children.flatMap((part) => {
        if (part.type === ",") position++;
        return part.isNamed ? within(part, { is: "item", of: value, position }) : [];
      });
    }
    default:
      return [];
  }
}
