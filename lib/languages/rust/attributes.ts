/**
 * Attributes, as decorators: `#[test]` is a name, and `#[arg(short, long = "x")]` a call with the name `short` among its
 * arguments and `long` as a named one. `#[path = "a.rs"]` is a call with one argument.
 */

import { type Expr, type Field, lastName, UNKNOWN } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expression } from "./expressions.ts";
import { notesOn } from "./notes.ts";
import { firstSegment, member, path } from "./paths.ts";
import { asExpression, runsOf } from "./tokens.ts";

const DEEPEST_LIST = 8;
const ONLY_IN_TESTS = /^#\[(?:cfg\((?:all\((?:[^()]*,)?)?test[,)]|(?:\w+::)*(?:test|bench|rstest)[\](])/;

/** Notes an attribute, for the item that follows it. */
export function passAttribute(node: Node, file: FactBuilder): void {
  const notes = notesOn(file);
  if (!follows(node, notes.attributes.at(-1), file)) notes.attributes = [];
  notes.attributes.push(node);
}

/** The attributes that stand just before `node`. */
export function attributesOf(node: Node, file: FactBuilder): Node[] {
  const notes = notesOn(file);
  if (!follows(node, notes.attributes.at(-1), file)) notes.attributes = [];
  return notes.attributes;
}

function follows(node: Node, attribute: Node | undefined, file: FactBuilder): boolean {
  if (!attribute) return false;
  const between = file.source.slice(attribute.endIndex, node.startIndex);
  return between.split("\n").every((line) => /^\s*(?:$|\/[/*]|\*)/.test(line));
}

/** Whether `node` is compiled for tests alone, by its own attributes or those of what it stands in. */
export function isTestOnly(attributes: Node[], file: FactBuilder): true | undefined {
  const saysSo = (attribute: Node) => ONLY_IN_TESTS.test(file.text(attribute).slice(0, 200).replace(/\s/g, ""));
  return file.enclosing?.isTest || attributes.some(saysSo) || undefined;
}

export function decoratorsFrom(attributes: Node[], file: FactBuilder): Expr[] | undefined {
  if (attributes.length === 0) return undefined;
  return attributes.map((item) => {
    const [attribute] = parts(item);
    const callee = path(parts(attribute)[0], "macro", file);
    const [list, value] = [field(attribute, "arguments"), field(attribute, "value")];
    if (list) return listCall(attribute, callee, list, 0, file);
    return value ? applied(attribute, { callee, args: [expression(value, file)] }, file) : callee;
  });
}

function applied(node: Node, call: { callee: Expr; args: Expr[]; named?: Field[] }, file: FactBuilder): Expr {
  file.call(node, { ...call, form: "literal" });
  return file.callAt(node);
}

function listCall(node: Node, callee: Expr, list: Node, depth: number, file: FactBuilder): Expr {
  const args: Expr[] = [], named: Field[] = [];
  for (const run of depth < DEEPEST_LIST ? runsOf(list, [","]) : []) {
    const last = run.at(-1)!;
    if (run[1]?.type === "=") named.push([file.text(run[0]), valueOf(run.slice(2), file)]);
    else if (last.type.endsWith("_literal")) args.push(valueOf(run, file));
    else if (last.type !== "token_tree") args.push(wordOf(run, file));
    else args.push(listCall(last, wordOf(run.slice(0, -1), file), last, depth + 1, file));
  }
  return applied(node, { callee, args, named }, file);
}

/** A bare word is a derive or an option, and never the function or constant of that name. */
function wordOf(run: Node[], file: FactBuilder): Expr {
  const words = run.filter(({ type }) => type !== "::").slice(0, DEEPEST_LIST);
  if (words.length === 0) return UNKNOWN;
  const sortAt = (position: number) => position === words.length - 1 ? "macro" : "type";
  const first = firstSegment(words[0], sortAt(0), file);
  const word = words.slice(1).reduce((of, name, position) => member(of, name, sortAt(position + 1), file), first);
  return /^[\w#]+$/.test(lastName(word) ?? "") ? word : UNKNOWN;
}

function valueOf(run: Node[], file: FactBuilder): Expr {
  if (run.length === 0) return UNKNOWN;
  if (run.length === 1 && run[0].type !== "token_tree") return expression(run[0], file);
  const node = asExpression(run, file);
  const value = expression(node, file);
  if (node) file.fragments.visit(node);
  return value;
}
