/** Says what is wrong with a cite whose code is no longer what it was, or where it was. */

import { type Cite, formatRange } from "../../../base/cite.ts";
import type { DriftFinder } from "../verify/page.ts";
import { anchorKey } from "./anchors.ts";
import { isSamePlace } from "./follow.ts";
import type { ReviewedCite } from "./review.ts";

const MOST_NAMED = 3;

/** Tells the verifier of the cites that have drifted. */
export function driftFinder(cites: readonly ReviewedCite[]): DriftFinder {
  const key = (note: string, line: number, cite: Cite) => `${note}\0${line}\0${anchorKey(cite)}`;
  const drifts = new Map(cites.map((each) => [key(each.note, each.line, each.cite), driftOf(each)]));
  return (note, line, cite) => drifts.get(key(note, line, cite));
}

function driftOf({ note, line, cite, fate, mark }: ReviewedCite): ReturnType<DriftFinder> {
  const accept = `plumb verify --accept ${note}:${line}`;
  switch (fate?.kind) {
    case "same":
      if (isSamePlace(fate.place, cite)) return undefined;
      return {
        kind: "moved",
        problem: `the code is now at ${formatRange(fate.place)}; run "plumb verify --fix" or edit the cite`,
      };
    case "changed": {
      const what = mark?.code ? "the code changed" : "it was off before plumb first saw it";
      const where = fate.place && !isSamePlace(fate.place, cite) ? `, and is now at ${formatRange(fate.place)}` : "";
      return { kind: "changed", problem: `${what}${where}; review the note, then edit the cite or run "${accept}"` };
    }
    case "ambiguous": {
      const rest = fate.candidates.length - MOST_NAMED;
      const named = fate.candidates.slice(0, MOST_NAMED).map(formatRange).join(" or ");
      const doubt = named ? `it may now be ${named}${rest > 0 ? ` or ${rest} more` : ""}` : "it cannot be placed";
      return { kind: "ambiguous", problem: `${doubt}; edit the cite, or run "${accept}" if it is right` };
    }
    case "gone":
      return { kind: "gone", problem: `${mark?.within ?? "the code"} is gone or renamed; edit or remove the cite` };
  }
}
