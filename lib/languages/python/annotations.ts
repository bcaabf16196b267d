/** Python's type annotations, with what the `typing` module makes of them. */

import { either, type Expr, lastName, NULL, UNKNOWN } from "../expr.ts";
import { type FactBuilder, MOST_ITEMS, type Translators } from "../parsing/builder.ts";
import { field, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { bareName } from "./class_scope.ts";
import { expression, stringContent } from "./expressions.ts";

const WRAPPERS =
  /^(?:Optional|Final|ClassVar|Required|NotRequired|ReadOnly|Awaitable|Mapped|(?:Async)?ContextManager)$/;
const LISTS =
  /^(?:[Ll]ist|[Ss]et|[Ff]rozen[Ss]et|[Dd]eque|(?:Mutable)?Sequence|Collection|(?:Async)?(?:Iterable|Iterator|Generator))$/;
const MAPS = /^(?:[Dd]ict|[Dd]efault[Dd]ict|OrderedDict|(?:Mutable)?Mapping)$/;
const PRIMITIVES = /^(?:str|int|float|bool|bytes)$/;

export function annotation(node: Node | null | undefined, file: FactBuilder): Expr {
  return file.translate(node, TRANSLATORS);
}

function applied(base: Node | undefined, argumentNodes: Node[], file: FactBuilder): Expr {
  const of = annotation(base, file);
  const name = lastName(of) ?? "";
  if (name === "Literal") return NULL;
  if (name === "Annotated") {
    const notes = argumentNodes.slice(1).map((note) => expression(note.type === "type" ? parts(note)[0] : note, file));
    return { is: "annotated", type: annotation(argumentNodes[0], file), notes };
  }
  const args = argumentNodes.map((argument) => annotation(argument, file));
  const [first = UNKNOWN, second = UNKNOWN] = args;
  if (name === "Optional") return either([first, NULL]);
  if (name === "Union") return either(args);
  if (WRAPPERS.test(name)) return first;
  if (LISTS.test(name)) return { is: "collection", element: first };
  if (MAPS.test(name)) return { is: "collection", key: first, element: second };
  if (/^[Tt]ype$/.test(name)) return { is: "typeof", of: first };
  if (/^[Tt]uple$/.test(name)) {
    const isOpen = argumentNodes.length === 2 && file.text(argumentNodes[1]) === "...";
    return isOpen ? { is: "collection", element: first } : { is: "list", items: args };
  }
  return { is: "generic", of, args };
}

const DOTTED_NAME = /(?<![\p{L}\p{N}_.'"])[\p{L}_][\p{L}\p{N}_.]*/gu;

/** A type in quotes. Names and unions of names are understood; of anything else, the outermost name. All are uses. */
function forwardReference(node: Node, file: FactBuilder): Expr {
  const written = stringContent(node, file).replace(/^Optional\[([\w.]+)\]$/, "$1");
  const names = new Map(
    (written.match(DOTTED_NAME) ?? []).slice(0, MOST_ITEMS).map((name) => {
      const [first, ...members] = name.split(".");
      const root = first === "None" ? NULL : file.name(node, first);
      return [name, members.reduce((of, member) => file.member(of, node, member), root)];
    }),
  );
  const options = written.includes("[") ? [written.split("[")[0]] : written.split("|");
  return either(options.map((option) => names.get(option.trim()) ?? UNKNOWN));
}

function named(expr: Expr, file: FactBuilder): Expr {
  if (lastName(expr) === "Self") return file.self();
  return expr.is === "name" && PRIMITIVES.test(expr.name) ? { is: "literal", value: expr.name } : expr;
}

const inner = (node: Node, file: FactBuilder) => annotation(parts(node)[0], file);
const union = (node: Node, file: FactBuilder) => either(parts(node).map((option) => annotation(option, file)));
const qualified = (node: Node, file: FactBuilder) => named(file.member(inner(node, file), parts(node).at(-1)), file);

const TRANSLATORS: Translators = {
  type: inner,
  parenthesized_expression: inner,
  identifier: (node, file) => named(bareName(node, file, true), file),
  attribute: qualified,
  member_type: qualified,
  string: forwardReference,
  none: () => NULL,
  binary_operator: union,
  union_type: union,
  list: (node, file) => ({ is: "list", items: parts(node).map((item) => annotation(item, file)) }),
  generic_type: (node, file) => applied(parts(node)[0], parts(parts(node)[1]), file),
  subscript: (node, file) =>
    applied(field(node, "value"), node.childrenForFieldName("subscript").filter((it) => it.isNamed), file),
  call: (node, file) => file.callAt(node),
};
