import { cleansUp, isCommented, statementsOf } from "../inspection/nodes.ts";
import type { Dialect } from "../inspection/types.ts";
import { field, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";

const FUNCTIONS = ["function_declaration", "method_declaration", "func_literal"];
const FAILED = /^(?:err|\w{1,40}Err) != nil$/;

export const dialect: Dialect = {
  root: "source_file",
  functions: FUNCTIONS,
  controls: [
    "if_statement",
    "for_statement",
    "expression_switch_statement",
    "type_switch_statement",
    "select_statement",
  ],
  handlers: [],
  call: "call_expression",
  literals: ["interpreted_string_literal", "raw_string_literal", "int_literal", "float_literal"],
  binders: { short_var_declaration: "left", var_spec: "name", range_clause: "left" },
  positional: (parameters) => parts(parameters).flatMap((declaration) => declaration.childrenForFieldName("name")),
  checks: [{ detector: "swallowed-error", types: ["if_statement"], observe: ignoredFailure }],
};

function ignoredFailure(statement: Node): string | undefined {
  if (!FAILED.test(field(statement, "condition")?.text ?? "") || field(statement, "alternative")) return undefined;
  if (isCommented(statement) || cleansUp(field(statement, "initializer"))) return undefined;
  const [only, ...others] = statementsOf(field(statement, "consequence"));
  if (!only) return "tests for an error and does nothing about it";
  // A result that is no mere zero, such as `false` or a default, is an answer to the failure.
  const reportsSuccess = others.length === 0 && /^return (?:(?:nil|0|""), )*nil$/.test(only.text) &&
    returnsError(statement);
  return reportsSuccess ? "returns a nil error when a call has failed" : undefined;
}

/** A callback's `nil` often means "go on", as in a walk over files, so only declared functions count. */
function returnsError(statement: Node): boolean {
  let owner = statement.parent;
  while (owner && !FUNCTIONS.includes(owner.type)) owner = owner.parent;
  return owner?.type !== "func_literal" && /\berror\)?$/.test(field(owner, "result")?.text ?? "");
}
