/** Ruby's expressions. Symbols are text, and a name that is no local is a call. */

import { concat, either, type Expr, type ExprOf, type Field, NULL, orElse, OWN_TYPE, text, UNKNOWN } from "../expr.ts";
import { type FactBuilder, MOST_ITEMS, type Translators } from "../parsing/builder.ts";
import { asFunction, asLiteral } from "../parsing/handlers.ts";
import { field, lineOf, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { isLocal, selfOf } from "./context.ts";

export function expression(node: Node | null | undefined, file: FactBuilder): Expr {
  return file.translate(node, TRANSLATORS);
}

/** The content of a constant string or symbol. */
export function textOf(node: Node | undefined, file: FactBuilder): string | undefined {
  const isText = node && /string|symbol/.test(node.type);
  const value = isText ? expression(node, file) : undefined;
  return value?.is === "text" ? value.value : undefined;
}

/** A name that no local can shadow. */
export function globalName(node: Node, file: FactBuilder): ExprOf<"name"> {
  const name: ExprOf<"name"> = { is: "name", name: file.text(node), line: lineOf(node) };
  file.spelled.add(name, node, file.scope.definition);
  return name;
}

/** The pairs among `nodes`. A key that is not constant text is given as written. */
export function fieldsOf(nodes: Node[], file: FactBuilder): Field[] {
  return nodes.filter(({ type }) => type === "pair").map((pair) => {
    const key = field(pair, "key")!;
    const name = textOf(key, file) ?? file.text(key).slice(0, 100);
    const value = field(pair, "value");
    return [name, value ? expression(value, file) : isLocal(name, file) ? file.name(key) : UNKNOWN];
  });
}

const SEQUENCES = new Set(["body_statement", "block_body", "then", "else", "begin", "parenthesized_statements"]);
const DEEPEST_BRANCH = 24;

/** The expressions that can give `node` its value: the last statement of each branch. */
export function outcomesOf(node: Node | undefined, depth = 0): Node[] {
  if (!node || depth > DEEPEST_BRANCH) return [];
  const within = (branches: (Node | undefined)[]) => branches.flatMap((branch) => outcomesOf(branch, depth + 1));
  if (SEQUENCES.has(node.type)) {
    const statements = parts(node).filter(({ type }) => type !== "ensure");
    const rescues = statements.filter(({ type }) => type === "rescue");
    return within([statements.findLast(({ type }) => type !== "rescue"), ...rescues]);
  }
  if (/^(?:if|unless|elsif|conditional)$/.test(node.type)) {
    return within([field(node, "consequence"), field(node, "alternative")]);
  }
  if (/^(?:when|in_clause|rescue|if_modifier|unless_modifier)$/.test(node.type)) return within([field(node, "body")]);
  if (node.type === "case" || node.type === "case_match") {
    return within(parts(node).filter(({ type }) => /^(?:when|in_clause|else)$/.test(type)));
  }
  return node.type === "return" ? [] : [node];
}

function string(node: Node, file: FactBuilder): Expr {
  return concat(
    parts(node).slice(0, MOST_ITEMS).map((part) => {
      if (part.type === "interpolation") return expression(part.firstNamedChild, file);
      return part.type === "string" ? expression(part, file) : text(file.text(part));
    }),
  );
}

function binary(node: Node, file: FactBuilder): Expr {
  const operator = field(node, "operator")!.type;
  const side = (name: string) => expression(field(node, name), file);
  if (operator === "+") return concat([side("left"), side("right")]);
  if (operator === "&&" || operator === "and") return side("right");
  return operator === "||" || operator === "or" ? orElse(side("left"), side("right")) : UNKNOWN;
}

function callResult(node: Node, file: FactBuilder): Expr {
  const receiver = field(node, "receiver"), method = field(node, "method");
  const name = receiver && method && file.text(method);
  if (name === "class" && selfOf(file).is === "self" && receiver!.type === "self") return OWN_TYPE;
  return name && /^(?:freeze|dup|clone|tap)$/.test(name) ? expression(receiver, file) : file.callAt(node);
}

function qualified(node: Node, file: FactBuilder): Expr {
  const scope = field(node, "scope");
  const name = field(node, "name")!;
  return scope ? file.member(expression(scope, file), name) : Object.assign(globalName(name, file), { isRooted: true });
}

const assigned = (node: Node, file: FactBuilder) => expression(field(node, "right"), file);
const branches = (node: Node, file: FactBuilder) => either(outcomesOf(node).map((it) => expression(it, file)));
const list = (node: Node, file: FactBuilder): Expr => ({
  is: "list",
  items: parts(node).slice(0, MOST_ITEMS).map((item) => expression(item, file)),
});

const TRANSLATORS: Translators = {
  identifier: (node, file) => isLocal(file.text(node), file) ? file.name(node) : file.callAt(node),
  constant: globalName,
  scope_resolution: qualified,
  self: (_, file) => selfOf(file),
  instance_variable: (node, file) => file.member(selfOf(file), node),
  class_variable: (node, file) => file.member(selfOf(file).is === "unknown" ? UNKNOWN : OWN_TYPE, node),
  call: callResult,
  element_reference: (node, file) => ({
    is: "element",
    of: expression(field(node, "object"), file),
    key: expression(parts(node)[1], file),
  }),
  block: asFunction,
  do_block: asFunction,
  lambda: asFunction,
  assignment: assigned,
  operator_assignment: assigned,
  binary,
  if: branches,
  unless: branches,
  conditional: branches,
  case: branches,
  begin: branches,
  parenthesized_statements: branches,
  array: list,
  string_array: list,
  symbol_array: list,
  right_assignment_list: list,
  hash: (node, file) => ({ is: "record", fields: fieldsOf(parts(node).slice(0, MOST_ITEMS), file) }),
  string,
  bare_string: string,
  bare_symbol: string,
  chained_string: string,
  delimited_symbol: string,
  simple_symbol: (node, file) => text(file.text(node).slice(1)),
  hash_key_symbol: (node, file) => text(file.text(node)),
  integer: asLiteral,
  float: asLiteral,
  true: asLiteral,
  false: asLiteral,
  nil: () => NULL,
};
