/** Replaces the ranges of cites in a note, and leaves every other byte: it never decodes the file and encodes it again. */

import { Buffer } from "node:buffer";
import { type Cite, formatRange } from "../../base/cite.ts";
import { utf16Encoding } from "../../base/decode.ts";

export interface Move {
  line: number;
  from: Cite;
  to: Cite;
}

/** Turns a file into a string of its code units and back, and spells text in those units. */
interface Units {
  read(bytes: Uint8Array): string;
  write(units: string): Uint8Array;
  spell(text: string): string;
}

const LINE_START = /(?<=\n|\r(?!\n))/;
/** Before a cite's path: its label, or the start of a YAML value's own line. C2 opens a no-break space in UTF-8. */
const LEAD = String.raw`(?<=(?:[Cc][Ii][Tt][Ee]["']?:|^)[\s\xc2]{0,200}["'\x60]?)`;

/** The note with each cite moved. A cite that is written in a way that this does not know stays as it is. */
export function moveCites(bytes: Uint8Array, moves: readonly Move[]): Uint8Array {
  const units = unitsOf(bytes);
  const lines = units.read(bytes).split(LINE_START);
  for (const [line, own] of Map.groupBy(moves, ({ line }) => line)) {
    const spelt = (cite: Cite) => units.spell(formatRange(cite));
    const targets = new Map(own.map(({ from, to }) => [spelt(from), spelt(to)]));
    const ranges = new RegExp(`${LEAD}(?:${[...targets.keys()].map(RegExp.escape).join("|")})(?!\\d)`, "g");
    lines[line - 1] = lines[line - 1].replace(ranges, (range) => targets.get(range)!);
  }
  return units.write(lines.join(""));
}

function unitsOf(bytes: Uint8Array): Units {
  const encoding = utf16Encoding(bytes);
  if (!encoding || bytes.length % 2 !== 0) {
    return {
      read: (bytes) => Buffer.from(bytes).toString("latin1"),
      write: (units) => Buffer.from(units, "latin1"),
      spell: (text) => Buffer.from(text).toString("latin1"),
    };
  }
  const ordered = (buffer: Buffer) => encoding === "utf-16be" ? buffer.swap16() : buffer;
  return {
    read: (bytes) => ordered(Buffer.from(bytes)).toString("utf16le"),
    write: (units) => ordered(Buffer.from(units, "utf16le")),
    spell: (text) => text,
  };
}
