/** The grammar leaves the arguments of macros and attributes as tokens. Here they are parsed again, as code. */

import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";

/** The tokens between the brackets, in the runs that `separators` divide them into. */
export function runsOf(tree: Node, separators: readonly string[]): Node[][] {
  const runs: Node[][] = [[]];
  for (const token of tree.children.slice(1, -1)) {
    if (separators.includes(token.type)) runs.push([]);
    else if (!token.isExtra) runs.at(-1)!.push(token);
  }
  return runs.filter((run) => run.length > 0);
}

/** The expression that a run of tokens spells, if it spells one. */
export function asExpression(run: Node[], file: FactBuilder): Node | undefined {
  const [statement] = parts(
    file.fragments.parse(run[0], `${file.source.slice(run[0].startIndex, run.at(-1)!.endIndex)};`),
  );
  return statement?.type === "expression_statement" ? parts(statement)[0] : undefined;
}

/** What stands between braces, if it is items or statements. */
export function asStatements(tree: Node, file: FactBuilder): Node | undefined {
  return file.fragments.parse(tree, ` ${file.text(tree).slice(1, -1)}${file.scope.isLocal ? ";" : ""}`);
}

/** The arguments of a macro, if they are expressions. */
export function macroArguments(invocation: Node, file: FactBuilder): Node[] | undefined {
  const tree = childOfType(invocation, "token_tree");
  if (!tree || file.source[tree.startIndex] === "{") return undefined;
  const [statement] = parts(file.fragments.parse(tree, `[${file.text(tree).slice(1, -1)}];`));
  return statement && parts(parts(statement)[0]);
}
