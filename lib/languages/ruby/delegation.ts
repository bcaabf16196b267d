/** The methods that `delegate` and `def_delegators` define. Each calls its namesake on another object. */

import { type Expr, OWN_TYPE } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { bodyAround, isInBody } from "./context.ts";
import { expression, textOf } from "./expressions.ts";

/** Applies a call to the class around it, if it is one of those. */
export function applyDelegation(call: Node, macro: string, args: Node[], file: FactBuilder): void {
  if (!/^(?:delegate|def_delegators?)$/.test(macro) || field(call, "receiver") || !isInBody(file)) return;
  const pairs = parts(field(call, "arguments")).filter(({ type }) => type === "pair");
  const option = (name: string) => field(pairs.find((it) => textOf(field(it, "key"), file) === name), "value");
  const to = macro === "delegate" ? option("to") : args[0];
  if (!to) return;
  const delegated = macro === "delegate" ? args : args.slice(1, macro === "def_delegator" ? 2 : undefined);
  const prefix = textOf(option("prefix")?.type === "true" ? to : option("prefix"), file);
  const alias = macro === "def_delegator" ? textOf(args[2], file) : undefined;
  const { isSingleton } = bodyAround(file)!, receiver = receiverNamed(to, isSingleton ? OWN_TYPE : file.self(), file);
  for (const node of delegated) {
    const original = textOf(node, file);
    if (original === undefined) continue;
    const value = file.functionAt(node), within = file.facts.definitions.length;
    file.defineLeaf(call, {
      name: alias ?? (prefix ? `${prefix}_${original}` : original),
      kind: "method",
      visibility: option("private")?.type === "true" ? "private" : "public",
      signature: `delegate :${original}, to: ${file.text(to)}`,
      value,
      isStatic: isSingleton || undefined,
    });
    const result = file.callAt(node);
    file.call(node, { callee: file.member(receiver, node, original), args: [] });
    file.facts.calls[result.index].within = within;
    Object.assign(file.facts.functions[value.index], { results: [result], within });
  }
}

/** What `to:` names: a method, an instance variable, the class or a constant. */
function receiverNamed(to: Node, self: Expr, file: FactBuilder): Expr {
  const name = textOf(to, file);
  if (name === undefined) return expression(to, file);
  if (name === "class") return OWN_TYPE;
  const member = file.member(self, to, name);
  if (name.startsWith("@")) return member;
  file.call(to, { callee: member, args: [] });
  return file.callAt(to);
}
