/** Works out which of a variable's values can reach each use of it, so that `x = A(); x = B(); x.f()` means `B`. */

import type { Expr, ExprOf } from "../expr.ts";
import type { Local } from "../facts.ts";
import type { NameUse } from "./scopes.ts";
import type { Node } from "./tree/node.ts";

/** A stretch of a file, by offsets. */
export interface Stretch {
  from: number;
  until: number;
}

/** When an assignment takes effect. It replaces earlier values up to `until`, and adds to them beyond. */
export interface Effect extends Stretch {
  /** Where each loop around it starts. */
  loops: number[];
}

/** A further value of a variable. */
export interface Assignment extends Effect {
  target: ExprOf<"name">;
  value: Expr;
  /** The function that it stands in. */
  function?: number;
  /** The variable's type is fixed, so its value matters only to those who read what it holds. */
  keepsType?: boolean;
}

const BLOCK = /^(?:block|statement_block|statement_list|compound_statement|body_statement|block_body|then|else|do)$/;
const LOOP = /^(?:for|foreach|while|until|do)(?:_in)?(?:_statement|_modifier)?$/;
const DEEPEST_NESTING = 50;
/** A variable that is assigned more often than this may hold any of its values anywhere. */
const MOST_ASSIGNMENTS = 100;

/** The effect of the assignment `node`. As a statement it holds for the rest of its block, unless `holds` says. */
export function effectOf(node: Node, holds?: Stretch, replaces = /^assignment/.test(node.type)): Effect {
  const around: Node[] = [];
  for (let it = node.parent; it && around.length < DEEPEST_NESTING; it = it.parent) around.push(it);
  const loops = around.filter(({ type }) => LOOP.test(type)).map(({ startIndex }) => startIndex);
  const block = around.find(({ type }) => type !== "expression_statement");
  const isStatement = replaces && block !== undefined && BLOCK.test(block.type);
  return { from: node.endIndex, until: (isStatement ? block : node).endIndex, ...holds, loops };
}

/**
 * Adds the assigned values to their locals, and points each use that only some of them reach to a further local that
 * has just those.
 */
export function settleAssignments(locals: Local[], assignments: readonly Assignment[], uses: readonly NameUse[]): void {
  const byLocal = Map.groupBy(assignments, ({ target }) => target.local);
  const targets = new Set(assignments.map(({ target }) => target));
  const reads = uses.filter(({ name }) => byLocal.has(name.local) && !targets.has(name));
  const readsOf = Map.groupBy(reads, ({ name }) => name.local);
  for (const [index, all] of byLocal) {
    if (index === undefined) continue;
    if (all.length <= MOST_ASSIGNMENTS) split(locals, index, all, readsOf.get(index) ?? []);
    if (all[0].keepsType || all.some(isUnknown)) locals[index].isReassigned = true;
    if (!all[0].keepsType) { for (const value of knownValues(all)) locals[index].values.push(value); }
  }
}

function split(locals: Local[], index: number, all: readonly Assignment[], reads: readonly NameUse[]): void {
  const { name, type, values, within } = locals[index];
  const { keepsType, target } = all[0];
  if (type && !keepsType) return;
  const versions = new Map<string, number>();
  for (const use of reads) {
    const last = all.findLast((it) =>
      it.function === use.scope.function && it.from <= use.offset && use.offset < it.until
    );
    if (!last && (keepsType || use.isCaptured)) continue;
    const others = all.filter((it) => it !== last && reaches(it, use, last));
    if (!last && others.length === all.length) continue;
    const key = [last, ...others].map((it) => it?.from).join();
    if (!versions.has(key)) {
      const first = last ? knownValues([last]) : values;
      const held: Omit<Local, "name"> = keepsType
        ? { type: { is: "typeof", of: target }, values: first, isReassigned: others.length > 0 || undefined }
        : { values: [...first, ...knownValues(others)], isReassigned: others.some(isUnknown) || undefined };
      versions.set(key, locals.push({ name, within, ...held }) - 1);
    }
    use.name.local = versions.get(key);
  }
}

/** Whether an assignment can run before a use, and after the `last` one that is sure to. */
function reaches(assignment: Assignment, use: NameUse, last: Assignment | undefined): boolean {
  if (!last && assignment.function !== use.scope.function) return true;
  const isBetween = (offset: number) => (last?.from ?? 0) <= offset && offset <= use.offset;
  return isBetween(assignment.from) || assignment.loops.some(isBetween);
}

function knownValues(assignments: readonly Assignment[]): Expr[] {
  return assignments.filter((it) => !isUnknown(it)).map(({ value }) => value);
}

function isUnknown({ value }: Assignment): boolean {
  return value.is === "unknown";
}
