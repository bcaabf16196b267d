/** Rust's paths and types. */

import { either, type Expr, lastName, type Sort, UNKNOWN } from "../expr.ts";
import { type FactBuilder, type Translators } from "../parsing/builder.ts";
import { field, lineOf, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { isCapitalised } from "./names.ts";
import { notePath } from "./use_trees.ts";

const LONGEST_PATH = 24;
/** Bounds that add no method worth following, and would only blur those that do. */
const MARKER_TRAITS = new Set(
  "Clone Copy Debug Default Display Eq Hash Ord PartialEq PartialOrd Send Sized Sync Unpin".split(" "),
);

/** Translates `a`, `a::b::C` or `<A as B>::c`, whose last name is of the given sort. */
export function path(node: Node | undefined, sort: Sort, file: FactBuilder): Expr {
  if (node?.type.startsWith("scoped_")) notePath(node, file);
  return segments(node, sort, file, 0);
}

function segments(node: Node | undefined, sort: Sort, file: FactBuilder, depth: number): Expr {
  if (!node || depth > LONGEST_PATH) return UNKNOWN;
  switch (node.type) {
    case "scoped_identifier":
    case "scoped_type_identifier": {
      const [before, name] = [field(node, "path"), field(node, "name")];
      if (!before) return name ? firstSegment(name, sort, file) : UNKNOWN;
      return member(segments(before, "type", file, depth + 1), name, sort, file);
    }
    case "identifier":
    case "type_identifier":
    case "primitive_type":
    case "crate":
    case "self":
    case "super":
      return firstSegment(node, sort, file);
    default:
      return type(node, file);
  }
}

/** A variable hides only values: after `let io = …`, `io::stdin` still means the module, and `io!` the macro. */
export function firstSegment(node: Node, sort: Sort, file: FactBuilder): Expr {
  const name = file.text(node).replace(/^\$(?=crate$)/, "");
  if (name === "Self") return file.self();
  const canBeLocal = sort === "value" || (sort === "type" && isCapitalised(name));
  if (canBeLocal) return Object.assign(file.name(node), { sort });
  const expr = { is: "name", name, line: lineOf(node), sort } as const;
  file.spelled.add(expr, node, file.scope.definition);
  return expr;
}

/** The member of `of` that `name` spells. */
export function member(of: Expr, name: Node | undefined, sort: Sort, file: FactBuilder): Expr {
  return name ? Object.assign(file.member(of, name), { sort }) : UNKNOWN;
}

/** Translates a type. A reference is taken for what it refers to, and `dyn` or `impl` for the trait. */
export function type(node: Node | null | undefined, file: FactBuilder): Expr {
  return file.translate(node, TYPES);
}

/** What is known of a type from the traits that bound it. */
export function bounded(bounds: Node[], file: FactBuilder): Expr {
  const traits = bounds.filter((bound) => !/^(?:lifetime|removed_trait_bound|use_bounds)$/.test(bound.type));
  return either(traits.map((bound) => type(bound, file)).filter((it) => !MARKER_TRAITS.has(lastName(it) ?? "")));
}

/** The arguments of `A<'a, B, C>`, without lifetimes. */
export function typeArguments(node: Node | undefined): Node[] {
  return parts(field(node, "type_arguments")).filter(({ type }) => type !== "lifetime");
}

const named = (node: Node, file: FactBuilder) => path(node, "type", file);
const inner = (name: string) => (node: Node, file: FactBuilder) => type(field(node, name), file);
const generic = (node: Node, file: FactBuilder): Expr => ({
  is: "generic",
  of: path(field(node, "type"), "type", file),
  args: typeArguments(node).map((argument) => type(argument, file)),
});

const TYPES: Translators = {
  identifier: named,
  type_identifier: named,
  primitive_type: named,
  scoped_identifier: named,
  scoped_type_identifier: named,
  generic_type: generic,
  generic_type_with_turbofish: generic,
  reference_type: inner("type"),
  pointer_type: inner("type"),
  type_binding: inner("type"),
  higher_ranked_trait_bound: inner("type"),
  dynamic_type: inner("trait"),
  abstract_type: inner("trait"),
  qualified_type: inner("alias"),
  bracketed_type: (node, file) => type(parts(node)[0], file),
  bounded_type: (node, file) => bounded(parts(node), file),
  function_type: (node, file) => file.functionAt(node),
  array_type: (node, file) => ({ is: "collection", element: type(field(node, "element"), file) }),
  tuple_type: (node, file) => {
    const items = parts(node).map((item) => type(item, file));
    return items.length === 1 ? items[0] : { is: "list", items };
  },
};
