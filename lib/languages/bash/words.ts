/** The words of a shell script, as values and as paths. */

import { concat, type Expr, FAILURE, orElse, text, UNKNOWN } from "../expr.ts";
import type { FactBuilder, Translators } from "../parsing/builder.ts";
import { field, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { VARIABLE_SIGIL } from "./linking.ts";

/** The operators of `${NAME:-default}`, and of `${NAME:+other}`, which does without the variable too. */
const TOLERATES_UNSET = /^:?[-=+]$/;

/** Translates a word. */
export function word(node: Node | undefined, file: FactBuilder): Expr {
  return file.translate(node, TRANSLATORS);
}

/** The node that names the variable of `$NAME` or `${NAME…}`, unless it is one of the shell's own, as `$1`. */
export function variableOf(expansion: Node, file: FactBuilder): Node | undefined {
  const [first] = parts(expansion);
  const name = first?.type === "subscript" ? field(first, "name") : first;
  return name?.type === "variable_name" && !/^\d/.test(file.text(name)) ? name : undefined;
}

/** The operator after the name in `${NAME:-default}`. */
export function operatorOf(expansion: Node): string {
  return expansion.firstNamedChild?.nextSibling?.type ?? "";
}

/** The variable that `name` spells. */
export function variable(name: Node, file: FactBuilder): Expr {
  return file.name(name, VARIABLE_SIGIL + file.text(name));
}

function expansion(node: Node, file: FactBuilder): Expr {
  const name = variableOf(node, file);
  if (!name) return UNKNOWN;
  const value = variable(name, file);
  const operator = node.type === "expansion" ? operatorOf(node) : "";
  if (operator === ":?" || operator === "?") return orElse(value, FAILURE);
  if (!TOLERATES_UNSET.test(operator)) return value;
  return orElse(value, operator.endsWith("+") ? text("") : joined(parts(node).slice(1), file));
}

function joined(pieces: Node[], file: FactBuilder): Expr {
  return pieces.length === 1 ? word(pieces[0], file) : concat(pieces.map((piece) => word(piece, file)));
}

const plain = (node: Node, file: FactBuilder) => text(file.text(node));
const compound = (node: Node, file: FactBuilder) => joined(parts(node), file);

const TRANSLATORS: Translators = {
  word: plain,
  number: plain,
  string_content: plain,
  raw_string: (node, file) => text(file.text(node).slice(1, -1)),
  string: compound,
  concatenation: compound,
  simple_expansion: expansion,
  expansion,
};
