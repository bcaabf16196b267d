import { sha256 } from "../base/hash.ts";
import { sortedBy } from "../base/order.ts";
import { joinPath } from "../base/paths.ts";
import type { Folder } from "../base/ports.ts";
import { DiskFolder } from "./disk_folder.ts";

/** All that decides what facts a file yields. */
const SOURCES = ["deno.json", "deno.lock", "lib", "policies"];

/** A digest of plumb's code, policies and dependency versions, read from a checkout. */
export function buildIdOf(checkout: string): string {
  const folder = new DiskFolder(checkout);
  return sha256(SOURCES.map((path) => digest(folder, path)).join());
}

function digest(folder: Folder, path: string): string {
  const kind = folder.stat(path)?.kind;
  if (kind !== "folder") return kind === "file" ? sha256(folder.read(path)) : "";
  const entries = sortedBy(folder.list(path), ({ name }) => name).filter(({ name }) => !name.endsWith("_test.ts"));
  return sha256(entries.map(({ name }) => `${name}:${digest(folder, joinPath(path, name))}`).join());
}
