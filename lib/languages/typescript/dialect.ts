import { below, callSiteOf, cleansUp, isCommented, rollsBack } from "../inspection/nodes.ts";
import type { Dialect } from "../inspection/types.ts";
import { childOfType, field, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";

/** TypeScript and JavaScript. */
export const dialect: Dialect = {
  root: "program",
  functions: [
    "function_declaration",
    "generator_function_declaration",
    "function_expression",
    "arrow_function",
    "method_definition",
  ],
  controls: [
    "if_statement",
    "for_statement",
    "for_in_statement",
    "while_statement",
    "do_statement",
    "switch_statement",
  ],
  handlers: ["catch_clause"],
  call: "call_expression",
  literals: ["string", "number", "regex"],
  binders: { variable_declarator: "name", for_in_statement: "left", catch_clause: "parameter" },
  positional: (parameters) => parameters.type === "identifier" ? [parameters] : parts(parameters),
  checks: [
    { detector: "swallowed-error", types: ["try_statement"], observe: emptyCatch },
    { detector: "swallowed-error", types: ["call_expression"], observe: emptyRejectionHandler },
    { detector: "dropped-promise", types: ["call_expression"], observe: asyncForEach },
  ],
};

function emptyCatch(statement: Node): string | undefined {
  const handler = field(statement, "handler"), attempt = field(statement, "body");
  if (!handler || !isEmpty(field(handler, "body")) || isCommented(handler) || cleansUp(attempt)) return undefined;
  if (rollsBack(statement)) return undefined;
  const caught = field(handler, "parameter")?.text;
  if (caught !== undefined && /^(?:_|ignore)/.test(caught)) return undefined;
  // `try { return a } catch {} return b` tries one thing and then another.
  const isProbe = caught === undefined && below(attempt, "return_statement", "break_statement").length > 0;
  return isProbe ? undefined : "discards every error in an empty `catch`";
}

function emptyRejectionHandler(call: Node): string | undefined {
  if (callSiteOf(call)?.name !== "catch") return undefined;
  const body = field(firstArgument(call), "body");
  const whole = call.parent?.type === "await_expression" ? call.parent.parent : call.parent;
  // `() => null` is an answer to the failure, if anything takes it.
  const isUnheard = /^(?:undefined|null)$/.test(body?.type ?? "") && whole?.type === "expression_statement";
  if (!isEmpty(body) && !isUnheard) return undefined;
  // On a promise that is kept in a variable, this only silences the warning: whoever awaits it still gets the error.
  const promise = field(field(call, "function"), "object");
  const isMeant = promise?.type !== "call_expression" || call.parent?.type === "unary_expression";
  return isMeant || isCommented(call) || cleansUp(promise) || rollsBack(call)
    ? undefined
    : "discards a rejection with an empty `.catch()`";
}

function asyncForEach(call: Node): string | undefined {
  const callback = callSiteOf(call)?.name === "forEach" ? firstArgument(call) : undefined;
  if (!childOfType(callback, "async") || below(callback, "catch_clause").length > 0) return undefined;
  return "passes an async callback to `forEach`, which drops its promises";
}

function firstArgument(call: Node): Node | undefined {
  return parts(field(call, "arguments"))[0];
}

function isEmpty(block: Node | undefined): boolean {
  return block?.type === "statement_block" && !block.firstNamedChild;
}
