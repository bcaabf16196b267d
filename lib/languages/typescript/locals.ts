/** Locals that are needed while a file is still being read, before its names are tied to them. */

import type { Expr } from "../expr.ts";
import type { Local } from "../facts.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { lineOf } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";

/** A use of the local with this index, which the source does not spell. */
export function localAt(local: number, place: Node, file: FactBuilder): Expr {
  return { is: "name", name: file.facts.locals[local].name, line: lineOf(place), local };
}

/** Keeps a type or value that many expressions need, so that it is stored and evaluated once. */
export function impliedLocal(held: Partial<Pick<Local, "type" | "values">>, place: Node, file: FactBuilder): Expr {
  const local: Local = { name: "", values: [], within: file.scope.definition, isImplied: true, ...held };
  return localAt(file.facts.locals.push(local) - 1, place, file);
}

/** Says what `this` is in the scope being read, where that is no instance of the enclosing type. */
export function bindThis(receiver: Expr | undefined, file: FactBuilder): void {
  file.scopes.bind("this", { local: receiver?.is === "name" ? receiver.local : undefined, visibleFrom: 0 });
}

export function thisAt(node: Node, file: FactBuilder): Expr {
  const local = file.scope.hidesSelf ? file.scopes.declared("this", node.startIndex) : undefined;
  return local === undefined ? file.self() : localAt(local, node, file);
}

/** The object whose member a name is, if it is one, where the source leaves that object out. */
export type ImplicitReceiver = (name: string, line: number) => Expr | undefined;

const implicitReceivers = new WeakMap<FactBuilder, ImplicitReceiver>();

/** From here on the file is a template, whose names may be members of its component. */
export function setImplicitReceiver(receiver: ImplicitReceiver, file: FactBuilder): void {
  implicitReceivers.set(file, receiver);
}

/** A use of the variable that `node` spells. */
export function variableAt(node: Node, file: FactBuilder, name = file.text(node)): Expr {
  const receiver = implicitReceivers.get(file);
  const of = receiver && file.scopes.declared(name, node.startIndex) === undefined && receiver(name, lineOf(node));
  return of ? Object.assign(file.member(of, node, name), { isImplied: true }) : file.name(node, name);
}
