/** Replaces the ranges of cites in a note, and leaves every other byte. */

import { type Cite, formatRange } from "../../../base/cite.ts";
import { decodeVerbatim, encodeLike } from "../../../text/decode.ts";

export interface Move {
  line: number;
  from: Cite;
  to: Cite;
}

const LINE_START = /(?<=\n|\r(?!\n))/;
/** Before a cite's path: its label, or the start of a YAML value's own line. */
const LEAD = String.raw`(?<=(?:[Cc][Ii][Tt][Ee]["']?:|^)\s{0,200}["'\x60]?)`;

/** The note, which must be valid text, with each cite moved. A cite in a form that this does not know stays as it is. */
export function moveCites(bytes: Uint8Array, moves: readonly Move[]): Uint8Array {
  const lines = decodeVerbatim(bytes).split(LINE_START);
  for (const [line, own] of Map.groupBy(moves, ({ line }) => line)) {
    const targets = new Map(own.map(({ from, to }) => [formatRange(from).normalize(), formatRange(to)]));
    // The note may spell a path in another Unicode form than the file has.
    const spellings = own.map(({ from }) => formatRange(from)).flatMap((
      it,
    ) => [it, it.normalize(), it.normalize("NFD")]);
    const ranges = new RegExp(`${LEAD}(?:${[...new Set(spellings)].map(RegExp.escape).join("|")})(?!\\d)`, "g");
    lines[line - 1] = lines[line - 1].replace(ranges, (range) => targets.get(range.normalize())!);
  }
  return encodeLike(bytes, lines.join(""));
}
