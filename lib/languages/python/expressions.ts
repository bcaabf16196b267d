/** Python's values. An awaitable is taken for its result. */

import { concat, either, type Expr, type Field, NULL, orElse, SPREAD, text, UNKNOWN } from "../expr.ts";
import { type FactBuilder, MOST_ITEMS, type Translators } from "../parsing/builder.ts";
import { field, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { annotation } from "./annotations.ts";
import { bareName } from "./class_scope.ts";

export function expression(node: Node | null | undefined, file: FactBuilder): Expr {
  return file.translate(node, TRANSLATORS);
}

/** What stands between the quotes of a string. */
export function stringContent(node: Node, file: FactBuilder): string {
  return file.source.slice(node.firstChild!.endIndex, node.lastChild!.startIndex);
}

/** The positional and the keyword arguments of a call or a class. */
export function argumentsOf(list: Node | undefined, file: FactBuilder): { args: Expr[]; named: Field[] } {
  const args: Expr[] = [], named: Field[] = [];
  for (const argument of list?.type === "argument_list" ? parts(list) : []) {
    if (argument.type !== "keyword_argument") args.push(expression(argument, file));
    else named.push([file.text(field(argument, "name")!), expression(field(argument, "value"), file)]);
  }
  return { args, named };
}

function string(node: Node, file: FactBuilder): Expr {
  const pieces = parts(node).slice(1, -1).slice(0, MOST_ITEMS);
  return concat(
    pieces.map((piece) =>
      piece.type === "interpolation" ? expression(field(piece, "expression"), file) : text(file.text(piece))
    ),
  );
}

/** What is constant of `"/pots/%s" % name`. */
function formatted(left: Node, file: FactBuilder): Expr {
  const format = left.type === "string" ? string(left, file) : UNKNOWN;
  if (format.is !== "text") return UNKNOWN;
  return concat(format.value.split(/%(?:\(\w+\))?[-+#\d.]*[a-z]/i).flatMap((part) => [UNKNOWN, text(part)]).slice(1));
}

/** `super()` and `cast(T, x)` say what their result is. */
function callResult(node: Node, file: FactBuilder): Expr {
  const callee = field(node, "function")!;
  const name = callee.endIndex - callee.startIndex <= "typing.cast".length ? file.text(callee) : "";
  if (name === "super") return file.scope.hidesSelf ? UNKNOWN : { is: "super" };
  if (!/^(?:(?:t|typing)\.)?cast$/.test(name)) return file.callAt(node);
  const [type, value] = parts(field(node, "arguments"));
  return { is: "instance", type: annotation(type, file), value: expression(value, file) };
}

function spread(splat: Node, file: FactBuilder): Field {
  return [SPREAD, expression(splat.firstNamedChild, file)];
}

function dictionary(node: Node, file: FactBuilder): Expr {
  const fields = parts(node).slice(0, MOST_ITEMS).flatMap((pair): Field[] => {
    const key = field(pair, "key");
    if (!key) return pair.type === "dictionary_splat" ? [spread(pair, file)] : [];
    const name = key.type === "string" ? stringContent(key, file) : file.text(key);
    return [[name.slice(0, 100), expression(field(pair, "value"), file)]];
  });
  return { is: "record", fields };
}

const all = (node: Node, file: FactBuilder) => parts(node).slice(0, MOST_ITEMS).map((it) => expression(it, file));
const inner = (node: Node, file: FactBuilder) => expression(parts(node)[0], file);
const list = (node: Node, file: FactBuilder): Expr => ({ is: "list", items: all(node, file) });
const literal = (node: Node, file: FactBuilder): Expr => ({ is: "literal", value: file.text(node).toLowerCase() });

const TRANSLATORS: Translators = {
  identifier: (node, file) => bareName(node, file),
  attribute: (node, file) => file.member(expression(field(node, "object"), file), field(node, "attribute")),
  subscript: (node, file) => {
    const [of, key] = [expression(field(node, "value"), file), field(node, "subscript")];
    return key?.type === "slice" ? of : { is: "element", of, key: expression(key, file) };
  },
  call: callResult,
  lambda: (node, file) => file.functionAt(node),
  string,
  concatenated_string: (node, file) => concat(all(node, file)),
  integer: literal,
  float: literal,
  true: literal,
  false: literal,
  ellipsis: literal,
  none: () => NULL,
  list,
  tuple: list,
  set: list,
  expression_list: list,
  list_splat: (node, file) => ({ is: "iterated", of: inner(node, file) }),
  dictionary,
  dictionary_splat: (node, file) => ({ is: "record", fields: [spread(node, file)] }),
  binary_operator(node, file) {
    const { type } = field(node, "operator")!;
    return type === "+" ? concat(all(node, file)) : type === "%" ? formatted(field(node, "left")!, file) : UNKNOWN;
  },
  boolean_operator: (node, file) => {
    const right = expression(field(node, "right"), file);
    return field(node, "operator")!.type === "or" ? orElse(expression(field(node, "left"), file), right) : right;
  },
  conditional_expression: (node, file) => {
    const [consequence, , alternative] = parts(node);
    return either([expression(consequence, file), expression(alternative, file)]);
  },
  named_expression: (node, file) => expression(field(node, "value"), file),
  assignment: (node, file) => expression(field(node, "right"), file),
  parenthesized_expression: inner,
  await: inner,
  decorator: inner,
};
