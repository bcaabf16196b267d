/** What the receiver of a member says about which overrides a reference to it can reach. */

import type { Expr } from "../../languages/expr.ts";
import { isTypeKind } from "../../languages/facts.ts";
import type { Evaluator } from "../evaluator.ts";
import type { Reference } from "../graph.ts";
import type { Site, Value } from "../values.ts";

export type Binding = Pick<Reference, "through" | "isBound">;

/** `member` is what `written` denotes, or one of its options. */
export function bindingOf(
  written: Expr | undefined,
  member: Value,
  site: Site,
  evaluator: Evaluator,
): Binding | undefined {
  if (member.is !== "symbols" || !member.receiver) return undefined;
  const { kind } = member.group[0], { self, declarer } = member.receiver;
  if (kind !== "method" && kind !== "property") return undefined;
  if (written?.is === "member" && (written.of.is === "super" || namesType(written.of, site, evaluator))) {
    return { isBound: true };
  }
  return self.is === "instance" && self.of !== declarer.of ? { through: self.of } : undefined;
}

/** A variable that holds a class may hold a subclass, so only the type's own name counts. */
function namesType(expr: Expr, site: Site, evaluator: Evaluator): boolean {
  if (expr.is === "name" ? expr.local !== undefined : expr.is !== "member") return false;
  const denoted = evaluator.denote(expr, site);
  return denoted.is === "symbols" && denoted.group.every(({ kind }) => isTypeKind(kind) && kind !== "interface");
}
