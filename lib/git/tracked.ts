/** Reads git's index, whose format is described in gitformat-index(5). */

import type { TreeEntry } from "./objects.ts";

const HEADER_BYTES = 12;
const STAT_BYTES = 40;
const [ASSUME_VALID_FLAG, EXTENDED_FLAG, SKIP_WORKTREE_FLAG] = [0x8000, 0x4000, 0x4000];
const KINDS: Readonly<Record<number, TreeEntry["kind"]>> = { 0o04: "folder", 0o12: "link", 0o16: "submodule" };
const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });

export interface IndexEntry {
  path: string;
  /** A folder is one that a sparse index leaves off the disk, and `id` is its tree. */
  kind: TreeEntry["kind"];
  id: string;
  isAssumedUnchanged: boolean;
  skipsWorkTree: boolean;
  /** Of the file on disk when git last looked, with the times in milliseconds since 1970. */
  size: number;
  modifiedAt: number;
  changedAt: number;
}

type GitFileReader = (name: string) => Uint8Array | undefined;

interface Index {
  entries: IndexEntry[];
  /** The body of the extension that ties a split index to its shared part. */
  link?: Uint8Array;
}

/**
 * The paths that git tracks, submodules included. `read` gives a file of the git folder. A damaged index yields the
 * paths before the damage, and the folders that a sparse index leaves off the disk yield none.
 */
export function trackedPaths(read: GitFileReader, hashBytes: number): string[] {
  return indexEntries(read, hashBytes).filter(({ kind }) => kind !== "folder").map(({ path }) => path);
}

/** The entries of the index, and of its shared part if it is split. */
export function indexEntries(read: GitFileReader, hashBytes: number): IndexEntry[] {
  const { entries, link } = parseIndex(read("index"), hashBytes);
  if (!link) return entries;
  const shared = parseIndex(read(`sharedindex.${link.subarray(0, hashBytes).toHex()}`), hashBytes).entries;
  const bitmaps = link.subarray(hashBytes);
  const deleted = setBits(bitmaps, shared.length);
  // A bitmap is two counts, its words, and a position.
  const second = bitmaps.subarray(bitmaps.length < 8 ? 0 : 12 + 8 * viewOf(bitmaps).getUint32(4));
  // The entries that replace shared ones come first, in the same order, and have no names of their own.
  for (const [turn, position] of [...setBits(second, shared.length)].slice(0, entries.length).entries()) {
    shared[position] = { ...entries[turn], path: shared[position].path };
  }
  return [...shared.filter((_, position) => !deleted.has(position)), ...entries.filter(({ path }) => path !== "")];
}

function parseIndex(bytes: Uint8Array | undefined, hashBytes: number): Index {
  const entries: IndexEntry[] = [];
  if (!bytes || bytes.length < HEADER_BYTES || UTF8.decode(bytes.subarray(0, 4)) !== "DIRC") return { entries };
  const view = viewOf(bytes);
  const version = view.getUint32(4);
  if (version < 2 || version > 4) return { entries };

  const timeAt = (at: number) => view.getUint32(at) * 1000 + Math.floor(view.getUint32(at + 4) / 1e6);
  let offset = HEADER_BYTES;
  let previous: Uint8Array = new Uint8Array();
  for (let left = view.getUint32(8); left > 0; left--) {
    const flagsAt = offset + STAT_BYTES + hashBytes;
    if (flagsAt + 2 > bytes.length) return { entries };
    const flags = view.getUint16(flagsAt), isExtended = (flags & EXTENDED_FLAG) !== 0;
    const nameAt = flagsAt + (isExtended ? 4 : 2);
    const name = version === 4 ? compressedName(bytes, nameAt, previous) : paddedName(bytes, nameAt, offset);
    if (!name) return { entries };
    entries.push({
      path: UTF8.decode(name.bytes).replace(/\/$/, ""),
      kind: KINDS[view.getUint32(offset + 24) >> 12] ?? "file",
      id: bytes.subarray(offset + STAT_BYTES, flagsAt).toHex(),
      isAssumedUnchanged: (flags & ASSUME_VALID_FLAG) !== 0,
      skipsWorkTree: isExtended && (view.getUint16(flagsAt + 2) & SKIP_WORKTREE_FLAG) !== 0,
      size: view.getUint32(offset + 36),
      modifiedAt: timeAt(offset + 8),
      changedAt: timeAt(offset),
    });
    previous = name.bytes;
    offset = name.next;
  }
  return { entries, link: findExtension(bytes.subarray(offset, -hashBytes), "link") };
}

interface Name {
  bytes: Uint8Array;
  /** Where the next entry starts. */
  next: number;
}

/** Up to version 3, one to eight NULs pad an entry to a multiple of eight bytes. */
function paddedName(bytes: Uint8Array, start: number, entryStart: number): Name | undefined {
  const end = bytes.indexOf(0, start);
  if (end !== -1) return { bytes: bytes.subarray(start, end), next: entryStart + ((end - entryStart + 8) & ~7) };
}

/** Far beyond any file system's limit. Without one, names that each extend the last would take quadratic memory. */
const LONGEST_PATH = 8192;

/** In version 4, a name is a count of bytes to drop from the previous name, then the bytes to append. */
function compressedName(bytes: Uint8Array, start: number, previous: Uint8Array): Name | undefined {
  let offset = start;
  let dropped = bytes[offset] & 0x7f;
  while (bytes[offset++] & 0x80) dropped = (dropped + 1) * 0x80 + (bytes[offset] & 0x7f);
  const end = bytes.indexOf(0, offset);
  const kept = previous.length - dropped;
  if (end === -1 || kept < 0 || kept + end - offset > LONGEST_PATH) return undefined;
  const name = new Uint8Array(kept + end - offset);
  name.set(previous.subarray(0, kept));
  name.set(bytes.subarray(offset, end), kept);
  return { bytes: name, next: end + 1 };
}

function findExtension(extensions: Uint8Array, signature: string): Uint8Array | undefined {
  const view = viewOf(extensions);
  for (let offset = 0; offset + 8 <= extensions.length;) {
    const end = offset + 8 + view.getUint32(offset + 4);
    if (UTF8.decode(extensions.subarray(offset, offset + 4)) === signature) return extensions.subarray(offset + 8, end);
    offset = end;
  }
}

/** The set positions below `limit` in an EWAH bitmap: each marker word gives a run, then a count of literal words. */
function setBits(bitmap: Uint8Array, limit: number): Set<number> {
  const positions = new Set<number>();
  if (bitmap.length < 8) return positions;
  const view = viewOf(bitmap);
  const end = Math.min(bitmap.length, 8 + 8 * view.getUint32(4));
  let position = 0, literalsLeft = 0;
  for (let offset = 8; offset + 8 <= end; offset += 8) {
    const word = view.getBigUint64(offset);
    const isLiteral = literalsLeft > 0;
    const length = isLiteral ? 64 : 64 * Number(BigInt.asUintN(32, word >> 1n));
    for (let bit = 0; bit < length && position < limit; bit++, position++) {
      if ((isLiteral ? word >> BigInt(bit) : word) & 1n) positions.add(position);
    }
    literalsLeft = isLiteral ? literalsLeft - 1 : Number(word >> 33n);
  }
  return positions;
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
