import type { Family } from "../languages/linking.ts";
import { Additions } from "./additions.ts";
import { Evaluator } from "./evaluator.ts";
import type { OutlineIndex } from "./outline_index.ts";
import { PART } from "./reads.ts";
import type { LinkedSymbol, Unit } from "./units.ts";

/**
 * Works out which type each member and base that is written apart belongs to. One can lead to the next, as a nested
 * class does to its methods, so `index` sees them as they are found. It is of no use for other work afterwards.
 */
export function findAdditions(index: OutlineIndex, family: Family): Additions {
  const additions = new Additions();
  index.setAdditions(family, additions);
  const evaluator = new Evaluator(index);
  const units = index.unitsOf(family);
  for (const unit of units) {
    index.reads.add(unit.path, PART.additions);
    for (const symbol of writtenApart(unit)) {
      const { id, path, kind, name, definition: { owner, within = symbol.index, answersTo = [name] } } = symbol;
      const type = evaluator.denote(owner!, { unit, within });
      if (type.is !== "symbols") continue;
      const [{ id: ownerId, name: ownerName }] = type.group;
      additions.addMember({ ownerId, ownerName, id, path, kind, names: [name, ...answersTo] });
    }
  }
  for (const unit of units) {
    unit.facts.addedBases?.forEach(({ owner, type: base, relation, within }, position) => {
      const [type, added] = [owner, base].map((expr) => evaluator.denote(expr, { unit, within }));
      // An outside interface would pass for the home of every member that cannot be found.
      if (type.is !== "symbols" || (relation === "implements" && added.is !== "symbols")) return;
      const [{ id: ownerId, name: ownerName }] = type.group;
      additions.addBase({ ownerId, ownerName, path: unit.path, position });
    });
  }
  return additions;
}

function writtenApart(unit: Unit): LinkedSymbol[] {
  const symbols = unit.facts.definitions.flatMap(({ owner }, index) => owner ? unit.symbolAt(index) : []);
  return [...new Set(symbols)].filter(({ definition }) => definition.owner).sort((a, b) => a.start - b.start);
}
