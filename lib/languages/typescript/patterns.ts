/** Destructuring: which names a pattern binds, and to what. */

import { type Expr, orElse, UNKNOWN } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expectOfDefault } from "./expected_types.ts";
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
      const key = field(pattern, "key")!;
      const part = key.type === "computed_property_name" ? UNKNOWN : file.member(value, key, unquoted(key, file));
      return within(field(pattern, "value"), part);
    }
    case "object_assignment_pattern":
    case "assignment_pattern": {
      const [left, right] = [field(pattern, "left")!, field(pattern, "right")!];
      const bound = within(left, value), fallback = expression(right, file);
      if (left.type === "object_pattern" || left.type === "array_pattern") {
        expectOfDefault(right, value, file);
        return bound;
      }
      if (bound.length > 0) expectOfDefault(right, bound[0][1], file);
      return bound.map(([name, received]) => [name, orElse(received, fallback)]);
    }
    case "rest_pattern":
      return within(parts(pattern)[0], pattern.parent?.type === "object_pattern" ? value : UNKNOWN);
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
