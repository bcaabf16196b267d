/** Invocations of macros. Nothing is expanded: whatever part of the arguments is plain Rust is read as that. */

import { lastName } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expressions } from "./expressions.ts";
import { notesOn } from "./notes.ts";
import { path } from "./paths.ts";
import { asExpression, asStatements, macroArguments, runsOf } from "./tokens.ts";

/** Macros whose arguments are not run where they stand. */
const QUOTING = /^(?:cfg|parse_quote|parse_quote_spanned|quote|quote_spanned|stringify)$/;
/** Each level is parsed once more, so the levels are limited. */
const DEEPEST_MACRO = 8;

export function readMacroCall(node: Node, file: FactBuilder): void {
  const callee = path(field(node, "macro"), "macro", file);
  const name = lastName(callee) ?? "";
  const notes = notesOn(file);
  const tree = childOfType(node, "token_tree");
  if (!tree || QUOTING.test(name) || notes.macroDepth >= DEEPEST_MACRO) return file.call(node, { callee, args: [] });

  const args = macroArguments(node, file);
  file.call(node, { callee, args: expressions(args ?? [], file) });
  notes.macroDepth++;
  if (args) args.forEach((argument) => file.fragments.visit(argument));
  else readTokens(tree, 0, file);
  notes.macroDepth--;
}

/** Reads the largest pieces that parse, as in the branches of `select!` or the values of `json!`. */
function readTokens(tree: Node, depth: number, file: FactBuilder): void {
  if (depth >= DEEPEST_MACRO) return;
  const statements = file.source[tree.startIndex] === "{" ? asStatements(tree, file) : undefined;
  if (statements) return file.fragments.visit(statements);
  for (const run of runsOf(tree, [",", ";", ":", "=", "=>", "%"])) {
    const subtrees = run.filter(({ type }) => type === "token_tree");
    const value = subtrees.length > 0 && run.length > 1 && file.scope.isLocal ? asExpression(run, file) : undefined;
    if (value) file.fragments.visit(value);
    else subtrees.forEach((subtree) => readTokens(subtree, depth + 1, file));
  }
}
