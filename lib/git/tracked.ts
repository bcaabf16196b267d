/** Reads the paths in git's index, whose format is described in gitformat-index(5). */

const HEADER_BYTES = 12;
const STAT_BYTES = 40;
const EXTENDED_FLAG = 0x4000;
const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });

interface Index {
  paths: string[];
  /** The body of the extension that ties a split index to its shared part. */
  link?: Uint8Array;
}

/**
 * The paths that git tracks, submodules included. `read` gives a file of the git folder. A damaged index yields the
 * paths before the damage, and the folders that a sparse index leaves off the disk yield none.
 */
export function trackedPaths(read: (name: string) => Uint8Array | undefined, hashBytes: number): string[] {
  const { paths, link } = parseIndex(read("index"), hashBytes);
  const shared = link ? sharedPaths(link, read, hashBytes) : [];
  // In a split index, an entry that replaces a shared one has no name of its own.
  return [...shared, ...paths].filter((path) => path !== "" && !path.endsWith("/"));
}

function sharedPaths(link: Uint8Array, read: (name: string) => Uint8Array | undefined, hashBytes: number): string[] {
  const { paths } = parseIndex(read(`sharedindex.${link.subarray(0, hashBytes).toHex()}`), hashBytes);
  const deleted = setBits(link.subarray(hashBytes), paths.length);
  return paths.filter((_, position) => !deleted.has(position));
}

function parseIndex(bytes: Uint8Array | undefined, hashBytes: number): Index {
  if (!bytes || bytes.length < HEADER_BYTES || UTF8.decode(bytes.subarray(0, 4)) !== "DIRC") return { paths: [] };
  const view = viewOf(bytes);
  const version = view.getUint32(4);
  if (version < 2 || version > 4) return { paths: [] };

  const paths: string[] = [];
  let offset = HEADER_BYTES;
  let previous: Uint8Array = new Uint8Array();
  for (let left = view.getUint32(8); left > 0; left--) {
    const flagsAt = offset + STAT_BYTES + hashBytes;
    if (flagsAt + 2 > bytes.length) return { paths };
    const nameAt = flagsAt + (view.getUint16(flagsAt) & EXTENDED_FLAG ? 4 : 2);
    const name = version === 4 ? compressedName(bytes, nameAt, previous) : paddedName(bytes, nameAt, offset);
    if (!name) return { paths };
    paths.push(UTF8.decode(name.bytes));
    previous = name.bytes;
    offset = name.next;
  }
  return { paths, link: findExtension(bytes.subarray(offset, -hashBytes), "link") };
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
