/** The body of a class sees the members that it has bound so far by their bare names. Its methods do not. */

import { memoizeWeakly } from "../../base/collections.ts";
import { type Expr, OWN_TYPE } from "../expr.ts";
import type { Definition } from "../facts.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import type { Node } from "../parsing/tree/node.ts";

const boundIn = memoizeWeakly((_class: Definition) => new Map<string, { from: number; isClass: boolean }>());

function classAround({ scope, facts }: FactBuilder): Definition | undefined {
  return scope.isLocal || scope.type === undefined ? undefined : facts.definitions[scope.type];
}

/** Notes that `statement` binds `name`, if it stands in the body of a class. */
export function bindInClass(name: string, statement: Node, isClass: boolean, file: FactBuilder): void {
  const around = classAround(file), bound = around && boundIn(around);
  if (!bound?.has(name)) bound?.set(name, { from: statement.endIndex, isClass });
}

/** The use of a bare name. As a type it means no attribute, so that `date: date = None` hides nothing. */
export function bareName(node: Node, file: FactBuilder, isType = false): Expr {
  const around = classAround(file), binding = around && boundIn(around).get(file.text(node));
  const isMember = binding && binding.from <= node.startIndex && (binding.isClass || !isType);
  return isMember ? file.member(OWN_TYPE, node) : file.name(node);
}
