/** Re-anchors the cites of the notes, and records those that someone has reviewed. */

import { type Cite, formatRange } from "../../../base/cite.ts";
import { FileError, InputError } from "../../../base/errors.ts";
import { sha256 } from "../../../base/hash.ts";
import type { OutputFolder } from "../../../base/ports.ts";
import { decodeText, encodingProblem } from "../../../text/decode.ts";
import { citesOf } from "../verify/page.ts";
import { anchorKey, writeAnchors } from "./anchors.ts";
import { isSamePlace } from "./follow.ts";
import type { Review, ReviewedCite } from "./review.ts";
import { type Move, moveCites } from "./rewrite.ts";

/** One cite that was re-anchored, accepted, or both. */
export interface Mended {
  page: string;
  line: number;
  action: "moved" | "changed" | "accepted";
  from: string;
  to: string;
}

/** `accept` names notes, or lines of them, as `notes/why.md:12`. One that names no cite is an `InputError`. */
export function fixNotes(folder: OutputFolder, review: Review, accept: readonly string[]): Mended[] {
  const accepted = new Set(accept.flatMap((target) => citesNamed(target, review)));
  const rewritten = new Map<string, { original: Uint8Array; fixed: Uint8Array }>();
  const places = new Map<ReviewedCite, Cite>();
  for (const [note, cites] of Map.groupBy(review.cites, ({ note }) => note)) {
    const original = folder.read(note);
    // The verification that follows names the cause.
    if (encodingProblem(original)) continue;
    const moves = writableMoves(original, cites, review);
    if (moves.size > 0) rewritten.set(note, { original, fixed: moveCites(original, [...moves.values()]) });
    for (const [cite, { to }] of moves) places.set(cite, to);
  }

  const mended: Mended[] = [];
  const after = review.cites.map((before): ReviewedCite => {
    const cite = places.get(before) ?? before.cite;
    const action = actionFor(before, cite, accepted.has(before), review);
    if (!action) return before;
    mended.push({
      page: before.note,
      line: before.line,
      action,
      from: formatRange(before.cite),
      to: formatRange(cite),
    });
    return { ...before, cite, mark: action === "changed" ? before.mark : review.index.markOf(cite) };
  });

  // Wherever this is cut short, each cite has its anchor, whether its note is the old one or the new.
  if (rewritten.size > 0) writeAnchors(folder, review.anchors([...review.cites, ...after]));
  for (const [note, { original, fixed }] of rewritten) {
    if (sha256(folder.read(note)) !== sha256(original)) {
      throw new FileError(`${folder.label}/${note}`, "changed while plumb ran, so it was left; run the command again");
    }
    folder.write(note, fixed);
  }
  writeAnchors(folder, review.anchors(after));
  return mended;
}

/** `place` is where the cite points after the rewrite. */
function actionFor(
  { cite, fate, mark }: ReviewedCite,
  place: Cite,
  isAccepted: boolean,
  { sources, index }: Review,
): Mended["action"] | undefined {
  const hasMoved = !isSamePlace(cite, place);
  if (fate?.kind === "same") return hasMoved ? "moved" : undefined;
  if (fate?.kind !== "changed" && fate?.kind !== "ambiguous") return undefined;
  // A review is of the note. It cannot make right a cite that now lies in another definition.
  const isInPlace = fate.kind === "changed" && fate.place
    ? isSamePlace(fate.place, place)
    : index.isAtHome(place, cite, mark ?? {});
  if (isAccepted && isInPlace && !sources.citeProblem(place)) return "accepted";
  return hasMoved ? "changed" : undefined;
}

/** The moves after which the note reads as it should. A new path may need quotes that the old one did without. */
function writableMoves(bytes: Uint8Array, cites: ReviewedCite[], { sources }: Review): Map<ReviewedCite, Move> {
  const wanted = cites.flatMap((each): [ReviewedCite, Move][] => {
    const to = each.fate && "place" in each.fate ? each.fate.place : undefined;
    const isDue = to && !isSamePlace(to, each.cite) && !sources.citeProblem(to);
    return isDue ? [[each, { line: each.line, from: each.cite, to }]] : [];
  });
  const readsWell = (some: typeof wanted) => {
    const moves = new Map(some);
    const read = citesOf(cites[0].note, decodeText(moveCites(bytes, [...moves.values()])), sources);
    return read.length === cites.length &&
      cites.every((each, i) => anchorKey(read[i].cite) === anchorKey(moves.get(each)?.to ?? each.cite));
  };
  if (wanted.length === 0 || readsWell(wanted)) return new Map(wanted);
  return new Map([...Map.groupBy(wanted, ([{ line }]) => line).values()].filter(readsWell).flat());
}

/** The note's path may have the knowledge base's own before it, as faults are printed. */
function citesNamed(target: string, review: Review): ReviewedCite[] {
  const [, path, line] = /^(.*?)(?::(\d+))?$/s.exec(target.replaceAll("\\", "/"))!;
  const cites = review.cites.filter((cite) =>
    `/${path}`.endsWith(`/${cite.note}`) && (line === undefined || cite.line === Number(line))
  );
  if (cites.length > 0) return cites;
  throw new InputError(`--accept ${JSON.stringify(target)} names no cite: give a note, or a line as notes/why.md:12`);
}
