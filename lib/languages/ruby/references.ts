/** Where Ruby's constants and variables stand, and the symbols that name a method. Any other name is a call. */

import type { Expr } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, parts } from "../parsing/nodes.ts";
import type { References } from "../parsing/references.ts";
import type { Node } from "../parsing/tree/node.ts";
import { contextOf, isInBody, selfOf } from "./context.ts";
import { expression, textOf } from "./expressions.ts";

export const REFERENCES: References = {
  types: ["constant", "scope_resolution", "instance_variable", "class_variable"],
  translate: expression,
  declaring: ["class.name", "module.name", "method.name", "singleton_method.name"],
  writing: ["assignment.left", "operator_assignment.left", "exception_variable"],
  within: ["left_assignment_list", "destructured_left_assignment", "rest_assignment"],
};

const SENDING = /^(?:send|public_send|__send__|try!?)$/;
const NAMING = /^(?:method|public_method|respond_to\?)$/;
/** The macros by which Rails and its like have methods of an instance called. */
const CALLBACK = /^(?:(?:prepend_|skip_)?(?:before|after|around)_\w+|validate|helper_method|layout)$/;
const CONDITION = /^(?:if|unless|with)$/;

/** The method of `receiver` that a constant symbol or string names. */
function methodNamed(receiver: Expr, node: Node | undefined, file: FactBuilder): Expr | undefined {
  const name = textOf(node, file);
  return name === undefined ? undefined : file.member(receiver, node, name);
}

/** Notes the methods that the arguments of a call name: `send(:open)`, `map(&:size)`, `before_action :sign_in`. */
export function readMethodNames(call: Node, name: string, args: Node[], file: FactBuilder): void {
  const written = field(call, "receiver");
  const receiver = () => written ? expression(written, file) : selfOf(file);
  const calls = (of: Expr, [node, ...passed]: Node[]) => {
    const callee = methodNamed(of, node, file);
    if (callee) file.call(node, { callee, args: passed.map((arg) => expression(arg, file)) });
  };
  const mentions = (of: Expr, node: Node | undefined) => {
    const method = node?.type === "simple_symbol" && methodNamed(of, node, file);
    if (method) file.mention(method);
  };
  const last = args.at(-1);
  if (last?.type === "block_argument") calls({ is: "iterated", of: receiver() }, parts(last));
  if (SENDING.test(name)) calls(receiver(), args);
  else if (NAMING.test(name)) mentions(receiver(), args[0]);
  else if (!written && isInBody(file) && (CALLBACK.test(name) || /^(?:validates|rescue_from)$/.test(name))) {
    for (const arg of args) {
      const isCondition = arg.type === "pair" && CONDITION.test(textOf(field(arg, "key"), file) ?? "");
      const given = isCondition ? field(arg, "value") : CALLBACK.test(name) ? arg : undefined;
      for (const it of given?.type === "array" ? parts(given) : [given]) {
        if (it?.type === "lambda") contextOf(file).blocks.set(it.id, "instance");
        else mentions(file.self(), it);
      }
    }
  }
}
