/** The variables that a Rust pattern binds, and the part of the matched value that each gets. */

import { type Expr, instance, lastName, UNKNOWN } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { isCapitalised } from "./names.ts";
import { member, path } from "./paths.ts";

const DEEPEST_PATTERN = 24;
const EXTRACTOR = /^(?:Extension|Form|Json|Path|Query|State)$/;

/** Declares the variables of `pattern`, visible from the offset `from`. */
export function bindPattern(pattern: Node | undefined, value: Expr, from: number, file: FactBuilder): void {
  const bound = bindings(pattern, value, file, 0);
  if (bound.length === 0) file.mention(value);
  for (const [name, part] of bound) file.declare(name, { value: part }, from);
}

function bindings(node: Node | undefined, value: Expr, file: FactBuilder, depth: number): [string, Expr][] {
  if (!node || depth > DEEPEST_PATTERN) return [];
  const within = (inner: Node | undefined, part: Expr) => bindings(inner, part, file, depth + 1);
  switch (node.type) {
    case "identifier":
    case "scoped_identifier":
      if (node.type === "identifier" && !isCapitalised(file.text(node))) return [[file.text(node), value]];
      file.mention(path(node, "value", file));
      return [];
    case "match_pattern":
      return node.firstChild?.isNamed ? within(node.firstChild, value) : [];
    case "captured_pattern":
    case "mut_pattern":
    case "or_pattern":
    case "ref_pattern":
    case "reference_pattern":
      return parts(node).flatMap((inner) => within(inner, value));
    case "slice_pattern":
      return parts(node).flatMap((inner) =>
        within(inner, inner.type === "captured_pattern" ? value : { is: "element", of: value })
      );
    case "tuple_pattern":
      return placesOf(node, value).flatMap(([inner, part]) => within(inner, part));
    case "tuple_struct_pattern": {
      const constructor = path(field(node, "type"), "value", file);
      const content = contentOf(lastName(constructor) ?? "", value);
      if (content) return within(parts(node)[1], content);
      file.mention(constructor);
      const whole: Expr = { is: "instance", type: constructor, value: constructor };
      return placesOf(node, whole).flatMap(([inner, part]) => within(inner, part));
    }
    case "struct_pattern": {
      const type = path(field(node, "type"), "type", file);
      file.mention(type);
      return parts(node).filter((inner) => inner.type === "field_pattern").flatMap((inner) => {
        const [name, renamed] = [field(inner, "name")!, field(inner, "pattern")];
        const part = member(type, name, "field", file);
        return renamed ? within(renamed, part) : [[file.text(name), part] as [string, Expr]];
      });
    }
    default:
      return [];
  }
}

/** What is inside a value that an outside constructor wraps: an `Option`, a `Result`, a web framework's extractor. */
function contentOf(constructor: string, value: Expr): Expr | undefined {
  if (constructor === "Ok" || constructor === "Some") return { is: "element", of: value };
  if (constructor === "Err") return UNKNOWN;
  const declared = value.is === "instance" && value.type.is === "generic" ? value.type.args[0] : undefined;
  return declared && EXTRACTOR.test(constructor) ? instance(declared) : undefined;
}

/** The patterns between parentheses, each with its place of `whole`. After `..` the places are not known. */
function placesOf(node: Node, whole: Expr): [Node, Expr][] {
  const opening = node.children.findIndex(({ type }) => type === "(");
  const places = node.children.slice(opening + 1, -1).filter((child) => child.type !== "," && !child.isExtra);
  const gap = places.findIndex(({ type }) => type === "remaining_field_pattern");
  return places.map((place, position) => [
    place,
    gap === -1 || position < gap ? { is: "item", of: whole, position } : UNKNOWN,
  ]);
}
