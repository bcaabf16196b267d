/** Reads git's objects, loose and packed, without running git. What is missing or damaged is undefined. */

import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { inflateSync } from "node:zlib";
import { firstOf, once } from "../base/collections.ts";
import { InputError, unlessUnreadable } from "../base/errors.ts";
import { sortedSet } from "../base/order.ts";
import type { Folder, GitPlace } from "../base/ports.ts";
import { linesOf } from "../base/text.ts";
import { readGitConfig } from "./config.ts";
import { readOptional, readOptionalText } from "./files.ts";
import { applyDelta, type GitObject, LARGEST_OBJECT, type ObjectType, Pack, type PackEntry } from "./pack.ts";

export interface TreeEntry {
  name: string;
  kind: "file" | "folder" | "link" | "submodule";
  /** In octal, as git writes it. */
  mode: string;
  id: string;
}

export interface Commit {
  id: string;
  tree: string;
  parents: string[];
  author: Signature;
  committer: Signature;
  message: string;
}

export interface Signature {
  name: string;
  email: string;
  /** Seconds since 1970. */
  time: number;
}

/** A folder of objects, as the start of their paths in `folder`. */
interface Place {
  folder: Folder;
  prefix: string;
}

/** Git's own limit, which also ends a cycle. */
const LONGEST_DELTA_CHAIN = 4095;
const CACHE_BYTES = 32 * 1024 * 1024;
const KINDS: Readonly<Record<string, TreeEntry["kind"]>> = { 40000: "folder", 120000: "link", 160000: "submodule" };

export class ObjectStore {
  readonly #hashBytes: number;
  /** Objects that deltas were built on, by pack and offset. Trees of neighbouring commits share long chains. */
  readonly #bases = new Map<string, GitObject>();
  #baseBytes = 0;

  /** The repository's own first, then its alternates. */
  readonly #places: Place[];

  constructor(private readonly git: GitPlace) {
    this.#hashBytes = readGitConfig(git).hashBytes;
    const borrowed = git.alternates?.folders.map((folder) => ({ folder, prefix: "" })) ?? [];
    this.#places = [{ folder: git.common, prefix: "objects/" }, ...borrowed];
  }

  /** The commits whose parents a shallow clone left out. */
  readonly shallow: () => ReadonlySet<string> = once(() =>
    new Set(linesOf(readOptionalText(this.git.common, "shallow")).filter(Boolean))
  );

  readonly #packs = once((): Pack[] =>
    this.#places.flatMap(({ folder, prefix }) =>
      namesIn(folder, `${prefix}pack`).filter((name) => name.endsWith(".idx")).flatMap((name) =>
        unlessDamaged(() => new Pack(folder, `${prefix}pack/${name.slice(0, -4)}`, this.#hashBytes)) ?? []
      )
    )
  );

  /** Why objects may be missing, where the repository's layout says. */
  obstacle(): string | undefined {
    if (this.git.alternates?.areAllInScope === false) {
      return `the repository borrows objects from an alternate outside plumb's scope; "git repack -a" copies them in`;
    }
    const isLink = (path: string) => unlessUnreadable(() => this.git.common.stat(path))?.kind === "link";
    if (["objects", "objects/pack"].some(isLink)) return "git's objects lie behind a link, which plumb does not follow";
    if (namesIn(this.git.common, "objects/pack").some((name) => name.endsWith(".promisor"))) {
      return "this is a partial clone, and plumb does not fetch what it lacks";
    }
  }

  /** Throws an `InputError` for an object that is needed and could not be read. */
  refuseMissing(id: string): never {
    const cause = this.obstacle() ?? "it is missing or damaged; fetch it again";
    throw new InputError(`Git's object ${JSON.stringify(id.slice(0, 12))} cannot be read: ${cause}`);
  }

  read(id: string): GitObject | undefined {
    return unlessDamaged(() => this.#packed(id) ?? this.#loose(id));
  }

  commit(id: string): Commit | undefined {
    const object = this.read(id);
    if (object?.type !== "commit") return undefined;
    const text = new TextDecoder().decode(object.content);
    const headEnd = text.includes("\n\n") ? text.indexOf("\n\n") : text.length;
    const head = text.slice(0, headEnd).split("\n");
    const values = (key: string) => head.filter((it) => it.startsWith(`${key} `)).map((it) => it.slice(key.length + 1));
    const [author, committer] = ["author", "committer"].map((key) => parseSignature(values(key)[0] ?? ""));
    const [tree = ""] = values("tree");
    return { id, tree, parents: values("parent"), author, committer, message: text.slice(headEnd + 2) };
  }

  tree(id: string): TreeEntry[] | undefined {
    const object = this.read(id);
    if (object?.type !== "tree") return undefined;
    const bytes = Buffer.from(object.content.buffer, object.content.byteOffset, object.content.length);
    const entries: TreeEntry[] = [];
    for (let at = 0; at < bytes.length;) {
      const space = bytes.indexOf(0x20, at), nul = bytes.indexOf(0, space);
      if (space === -1 || nul === -1) return undefined;
      const mode = bytes.toString("latin1", at, space), name = bytes.toString("utf8", space + 1, nul);
      at = nul + 1 + this.#hashBytes;
      entries.push({ name, kind: KINDS[mode] ?? "file", mode, id: bytes.toString("hex", nul + 1, at) });
    }
    return entries;
  }

  /** The id that git would give a file with this content. */
  blobId(content: Uint8Array): string {
    const hash = createHash(this.#hashBytes === 32 ? "sha256" : "sha1");
    return hash.update(`blob ${content.length}\0`).update(content).digest("hex");
  }

  /** The ids that an abbreviation may stand for. */
  idsStartingWith(prefix: string): string[] {
    const loose = this.#places.flatMap((place) => namesIn(place.folder, place.prefix + prefix.slice(0, 2)))
      .map((rest) => prefix.slice(0, 2) + rest);
    const packed = this.#packs().flatMap((pack) => unlessDamaged(() => pack.idsStartingWith(prefix)) ?? []);
    return sortedSet([...loose.filter((id) => id.startsWith(prefix)), ...packed]);
  }

  #loose(id: string): GitObject | undefined {
    const deflated = firstOf(
      this.#places,
      ({ folder, prefix }) => readOptional(folder, `${prefix}${id.slice(0, 2)}/${id.slice(2)}`),
    );
    if (!deflated) return undefined;
    const bytes = inflateSync(deflated, { maxOutputLength: LARGEST_OBJECT });
    const type = bytes.toString("latin1", 0, bytes.indexOf(0x20)) as ObjectType;
    return { type, content: bytes.subarray(bytes.indexOf(0) + 1) };
  }

  #packed(id: string): GitObject | undefined {
    for (const [number, pack] of this.#packs().entries()) {
      const offset = pack.offsetOf(id);
      if (offset !== undefined) return this.#unpack(pack, number, offset);
    }
  }

  /** Follows a chain of deltas down to a whole object, and applies them on the way back. */
  #unpack(pack: Pack, number: number, start: number): GitObject | undefined {
    const chain: { key: string; delta: Uint8Array }[] = [];
    let object: GitObject | undefined;
    for (let offset: number | undefined = start; !object;) {
      if (offset === undefined || chain.length > LONGEST_DELTA_CHAIN) return undefined;
      const key: string = `${number} ${offset}`;
      const entry: PackEntry = this.#bases.get(key) ?? pack.entryAt(offset);
      if ("type" in entry) object = chain.length > 0 ? this.#remember(key, entry) : entry;
      else {
        chain.push({ key, delta: entry.delta });
        offset = typeof entry.base === "number" ? entry.base : pack.offsetOf(entry.base);
      }
    }
    return chain.reduceRight(
      ({ type, content }, { key, delta }) => this.#remember(key, { type, content: applyDelta(content, delta) }),
      object,
    );
  }

  #remember(key: string, object: GitObject): GitObject {
    if (this.#bases.has(key)) return object;
    if ((this.#baseBytes += object.content.length) > CACHE_BYTES) {
      this.#bases.clear();
      this.#baseBytes = object.content.length;
    }
    this.#bases.set(key, object);
    return object;
  }
}

function namesIn(folder: Folder, path: string): string[] {
  return sortedSet(unlessUnreadable(() => folder.list(path))?.map(({ name }) => name) ?? []);
}

function parseSignature(line: string): Signature {
  const open = line.indexOf("<"), close = line.lastIndexOf(">");
  const time = parseInt(line.slice(close + 1)) || 0;
  return { name: line.slice(0, Math.max(0, open)).trim(), email: line.slice(open + 1, Math.max(0, close)), time };
}

/** Damage shows as an error from zlib or as a read out of range. */
function unlessDamaged<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
