/**
 * Whether a file of the work tree is what git checks out for a blob. The two can differ in line ends, encoding and
 * `$Id$`, or in anything where a filter such as LFS stands between them. plumb runs no filter.
 */

import { Buffer } from "node:buffer";
import { unlessUnreadable } from "../base/errors.ts";
import { sha256 } from "../base/hash.ts";
import type { Folder, Stamp } from "../base/ports.ts";
import { decodeText } from "../text/decode.ts";
import type { Attributes } from "./attributes.ts";
import type { ObjectStore } from "./objects.ts";
import type { IndexEntry } from "./tracked.ts";

const CONVERSIONS = ["filter", "ident", "working-tree-encoding"];
const LFS_POINTER = /^version https:\/\/\S+\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})\nsize \d+\n$/;
const LARGEST_POINTER = 1024;

export interface WorkTreeFile {
  files: Folder;
  path: string;
  attributes: Attributes;
  indexed?: IndexEntry;
}

/** Whether the file holds the blob `id`. One that cannot be read shows no change. */
export function isCheckoutOf(store: ObjectStore, id: string, file: WorkTreeFile): boolean {
  const { files, path, attributes, indexed } = file;
  const isUntouched = () => indexed?.id === id && hasIndexedStat(indexed, files.stamper?.()(path));
  // Only content shows an edit in the second in which git last looked, so the stat is left for what content cannot tell.
  if (CONVERSIONS.some((name) => attributes.has(name)) && isUntouched()) return true;
  const content = unlessUnreadable(() => files.read(path));
  if (!content || store.blobId(content) === id) return true;

  const blob = store.read(id)?.content;
  // The attribute may stand in a file outside the scope. Then the size that git noted still gives a conversion away.
  if (blob?.length !== content.length && isUntouched()) return true;
  if (!blob) return false;
  const pointedAt = blob.length <= LARGEST_POINTER && LFS_POINTER.exec(bytewise(blob))?.[1];
  return pointedAt ? pointedAt === sha256(content) : isSameText(blob, content, attributes);
}

/** Git's own test for a file that it need not read. */
function hasIndexedStat({ size, modifiedAt, changedAt }: IndexEntry, stamp: Stamp | undefined): boolean {
  const seconds = (time: number) => Math.floor(time / 1000);
  // Some file systems keep no time of change.
  const isSameChange = stamp && (stamp.changedAt === Infinity || seconds(stamp.changedAt) === seconds(changedAt));
  // A git that was built without finer times notes whole seconds.
  const isSameTime = (time: number) => time === modifiedAt || seconds(time) * 1000 === modifiedAt;
  return Boolean(isSameChange && stamp?.size !== undefined && stamp.size % 2 ** 32 === size) &&
    isSameTime(stamp?.modifiedAt ?? NaN);
}

function isSameText(blob: Uint8Array, content: Uint8Array, attributes: Attributes): boolean {
  const plain = (text: string) =>
    (attributes.has("ident") ? text.replace(/\$Id:[^$\n]*\$/g, "$$Id$$") : text).replaceAll("\r\n", "\n");
  if (plain(bytewise(blob)) === plain(bytewise(content))) return true;
  const text = decodedAs(attributes.get("working-tree-encoding"), content);
  // U+FFFD stands for any bytes that did not decode, so it proves no likeness.
  return !text.includes("\uFFFD") && plain(text) === plain(decodeText(blob));
}

function decodedAs(encoding: string | undefined, content: Uint8Array): string {
  try {
    // Without a byte order, the mark decides.
    if (encoding && !/^utf-?16$/i.test(encoding)) return new TextDecoder(encoding).decode(content);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  return decodeText(content);
}

function bytewise(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
}
