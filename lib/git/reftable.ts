/** Reads refs from a stack of reftables, whose format is described in git's `Documentation/technical/reftable`. */

import { Buffer } from "node:buffer";
import type { Folder } from "../base/ports.ts";
import { linesOf } from "../base/text.ts";
import { readOptional, readOptionalText } from "./files.ts";

const LIST = "reftable/tables.list";
const HEADER_BYTES: Readonly<Record<number, number>> = { 1: 24, 2: 28 };
/** What the footer holds after its copy of the header: five positions and a checksum. */
const FOOTER_REST = 44;
const REF_BLOCK = "r".charCodeAt(0);
const [DELETION, ID, ID_AND_PEELED, SYMBOLIC] = [0, 1, 2, 3];
/** Without a limit, names that each extend the last would take quadratic memory. */
const LONGEST_NAME = 4096;
const MOST_ATTEMPTS = 3;

/**
 * The refs in a git folder by name, each as a loose ref's file would spell it: an id, or `ref: NAME`. Undefined when a
 * table is missing or damaged, since the others alone would give stale values.
 */
export function readReftables(gitFolder: Folder): Map<string, string> | undefined {
  // Git may merge tables between the look at the list and the look at them.
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const oldestFirst = linesOf(readOptionalText(gitFolder, LIST)).filter(Boolean)
      .map((name) => readOptional(gitFolder, `reftable/${name}`));
    if (!oldestFirst.every((table) => table !== undefined)) continue;
    const refs = new Map<string, string>();
    try {
      for (const table of oldestFirst) applyTable(Buffer.from(table.buffer, table.byteOffset, table.length), refs);
      return refs;
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  }
}

/** Damage is a `RangeError`. */
function applyTable(table: Buffer, refs: Map<string, string>): void {
  const headerBytes = HEADER_BYTES[table.readUInt8(4)];
  const footer = table.length - headerBytes - FOOTER_REST;
  const isWhole = table.toString("latin1", 0, 4) === "REFT" && footer >= headerBytes &&
    table.subarray(0, headerBytes).equals(table.subarray(footer, footer + headerBytes));
  if (!isWhole) throw new RangeError("not a whole reftable");
  const hashBytes = table.toString("latin1", 24, headerBytes) === "s256" ? 32 : 20;
  const blockSize = table.readUIntBE(5, 3);

  // The first block starts at 0, and counts the header as its own.
  for (let start = 0, typeAt = headerBytes; typeAt < footer && table[typeAt] === REF_BLOCK; typeAt = start) {
    const end = start + table.readUIntBE(typeAt + 1, 3);
    const recordsEnd = end - 2 - 3 * table.readUInt16BE(end - 2);
    if (recordsEnd < typeAt + 4 || end > footer) throw new RangeError("a block of impossible length");
    applyRecords(table.subarray(typeAt + 4, recordsEnd), hashBytes, refs);
    const isPadded = table[end] === 0;
    start = isPadded ? Math.max(end, start + blockSize) : end;
  }
}

function applyRecords(records: Buffer, hashBytes: number, refs: Map<string, string>): void {
  let at = 0;
  const varint = () => {
    let value = records.readUInt8(at) & 0x7f;
    while (records[at++] & 0x80) value = (value + 1) * 0x80 + (records.readUInt8(at) & 0x7f);
    return value;
  };
  const take = (count: number) => {
    if (at + count > records.length) throw new RangeError("a record that runs past its block");
    return records.subarray(at, at += count);
  };
  for (let name = Buffer.alloc(0); at < records.length;) {
    const shared = varint(), lengthAndType = varint(), type = lengthAndType % 8;
    if (shared > Math.min(name.length, LONGEST_NAME)) throw new RangeError("a name of impossible length");
    name = Buffer.concat([name.subarray(0, shared), take(Math.floor(lengthAndType / 8))]);
    varint(); // The number of the update that wrote it
    if (type === DELETION) refs.delete(name.toString());
    else if (type === SYMBOLIC) refs.set(name.toString(), `ref: ${take(varint())}`);
    else if (type === ID || type === ID_AND_PEELED) {
      refs.set(name.toString(), take(type === ID ? hashBytes : 2 * hashBytes).toString("hex", 0, hashBytes));
    } else throw new RangeError("an unknown type of record");
  }
}
