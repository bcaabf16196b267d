/**
 * Visitors keep only the expressions that types are inferred from. This finds all other uses of names, from a table of
 * where a language's names stand, so that a condition or an operand is linked like anything else.
 */

import type { Expr } from "../expr.ts";
import type { FactBuilder } from "./builder.ts";
import type { Visitors } from "./syntax.ts";
import type { Node } from "./tree/node.ts";

/** A _place_ is `parent_type.field`, or `parent_type` for any child of such a node. */
export interface References {
  /** The types of the nodes that spell a name, or end in the name of a member. */
  types: readonly string[];
  /** The use that such a node is. Give `unknown` where it is none, and the name is searched as text. */
  translate(node: Node, file: FactBuilder): Expr;
  /** The places where a name is declared, imported or a statement's label. */
  declaring: readonly string[];
  /** The places that are assigned to. */
  writing: readonly string[];
  /** The places that are declared or assigned to when their parent is, as the parts of a pattern are. */
  within?: readonly string[];
}

const DEEPEST_PATTERN = 16;

/** The visitors, each followed by one that notes the name which its node spells. */
export function withReferences(visitors: Visitors, references: References): Visitors {
  const declaring = new Places(references.declaring), writing = new Places(references.writing);
  const within = new Places(references.within ?? []);

  function visitReference(node: Node, file: FactBuilder): void {
    let whole = node, parent = node.parent;
    if (!parent || parent.type === "ERROR" || node.isMissing) return;
    for (let depth = 0; depth < DEEPEST_PATTERN && within.has(whole, parent) && parent.parent; depth++) {
      [whole, parent] = [parent, parent.parent];
    }
    if (writing.has(whole, parent)) file.write(references.translate(node, file));
    else if (file.spelled.has(node)) return;
    else if (declaring.has(whole, parent)) file.spelled.account(node);
    else file.spelled.aside(references.translate(node, file));
  }

  const combined = { ...visitors };
  for (const type of references.types) {
    const own = visitors[type];
    combined[type] = own ? (node, file) => (own(node, file), visitReference(node, file)) : visitReference;
  }
  return combined;
}

class Places {
  /** By the type of the parent. An empty name stands for every child. */
  readonly #fields: ReadonlyMap<string, string[]>;

  constructor(places: readonly string[]) {
    const byParent = Map.groupBy(places.map((place) => place.split(".")), ([parent]) => parent);
    this.#fields = new Map(byParent.entries().map(([parent, all]) => [parent, all.map(([, field]) => field ?? "")]));
  }

  has(node: Node, parent: Node): boolean {
    return this.#fields.get(parent.type)?.some((field) => field === "" || node.isInField(field)) ?? false;
  }
}
