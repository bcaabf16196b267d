/** Invocations of macros. Nothing is expanded: whatever part of the arguments is plain Rust is read as that. */

import { type Expr, lastName, type Sort, UNKNOWN } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expressions } from "./expressions.ts";
import { namedArgument, readCaptures } from "./format_strings.ts";
import { isCapitalised } from "./names.ts";
import { notesOn } from "./notes.ts";
import { firstSegment, member, path } from "./paths.ts";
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
  for (const argument of args ?? []) {
    const named = namedArgument(argument);
    if (named) file.spelled.account(named.name);
    file.fragments.visit(named?.value ?? argument);
  }
  if (args) readCaptures(name, args, file);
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

const DECLARES = /^(?:fn|struct|enum|union|trait|type|const|static|mod|let|ref|mut|#|'|\$)$/;
const LONGEST_PATH = 12;

/**
 * What a word means among tokens that do not parse, as in a `macro_rules!` or a pattern. A path, a capitalised name and a
 * call are taken for what they look like. Any other word may be the macro's own, and is left as text.
 */
export function pathAmongTokens(word: Node, file: FactBuilder): Expr {
  const next = word.nextSibling;
  if ((next?.type === "::" && next.nextSibling?.type === "identifier") || !isAmongCode(word, file)) return UNKNOWN;
  const names = [word];
  let before = word.previousSibling;
  for (
    ;
    before?.type === "::" && before.previousSibling && names.length < LONGEST_PATH;
    before = names[0].previousSibling
  ) {
    if (!/^(?:\w+|\$crate)$/.test(file.text(before.previousSibling))) return file.member(UNKNOWN, word);
    names.unshift(before.previousSibling);
  }
  const name = file.text(word), isMacro = next?.type === "!" && next.nextSibling?.type === "token_tree";
  const isCalled = next !== null && file.source[next.startIndex] === "(";
  if (before?.type === ".") return chainEndingIn(word, file, 0);
  const isOwn = DECLARES.test(before?.type ?? "") || (names.length === 1 && next?.type === ":");
  if (isOwn || !(names.length > 1 || isMacro || isCalled || isCapitalised(name))) return UNKNOWN;

  const last: Sort = isMacro ? "macro" : /^[A-Z].*[a-z]/.test(name) && !isCalled ? "type" : "value";
  const sortAt = (position: number) => position === names.length - 1 ? last : "type";
  const whole = names.slice(1)
    .reduce((of, it, position) => member(of, it, sortAt(position + 1), file), firstSegment(names[0], sortAt(0), file));
  if (isMacro || (isCalled && !isCapitalised(name))) file.call(word, { callee: whole, args: [] });
  return whole;
}

/** `a.b.c` or `a.b.c(…)`. What a call or a metavariable gives is not known. */
function chainEndingIn(word: Node | null, file: FactBuilder, depth: number): Expr {
  if (!word || !/^(?:identifier|self)$/.test(word.type) || depth > LONGEST_PATH) return UNKNOWN;
  const before = word.previousSibling;
  if (before?.type === "::") return UNKNOWN;
  if (before?.type !== ".") return firstSegment(word, "value", file);
  const isCalled = word.nextSibling !== null && file.source[word.nextSibling.startIndex] === "(";
  const chain = member(
    chainEndingIn(before.previousSibling, file, depth + 1),
    word,
    isCalled ? "value" : "field",
    file,
  );
  if (isCalled) file.call(word, { callee: chain, args: [] });
  return chain;
}

/** The tokens of an attribute, of a macro's patterns and of a quotation are not code of this place. */
function isAmongCode(token: Node, file: FactBuilder): boolean {
  let holder = token.parent!;
  for (let depth = 0; /^token_(?:tree|repetition)$/.test(holder.type); holder = holder.parent!) {
    if (++depth > 4 * DEEPEST_MACRO || holder.previousSibling?.type === "#") return false;
  }
  if (holder.type !== "macro_invocation") return holder.type === "macro_rule";
  return !QUOTING.test(file.text(field(holder, "macro")!).split("::").at(-1)!);
}
