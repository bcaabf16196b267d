/** Ties pages to the state of their sources, so that a change to those can be noticed without parsing. */

import { memoize } from "../../base/collections.ts";
import { globMatcher } from "../../base/glob/mod.ts";
import { sha256 } from "../../base/hash.ts";
import { sortedSet } from "../../base/order.ts";
import { foldersAbove } from "../../base/paths.ts";
import type { Snapshot } from "../../files/types.ts";
import type { ManifestEntry } from "./manifest.ts";

/** A page that covers more files than this lists the hashes of only those that it cites. */
const NARROW_COVERS = 40;
/** An escape, or the first character that is not literal. */
const SYNTAX = /\\.|[\\*?[{]/gs;
const OF_EXTENSION = /^\*\*\/\*(\.\w+)$/;

/** Which files of one snapshot the `covers` globs of pages match. */
export class Coverage {
  readonly #filesBelow = new Map<string, string[]>();
  readonly #matches = memoize((glob: string) => this.#match(glob));
  /** The parts of one long page share their globs, which may match the whole codebase. */
  readonly #covered = memoize((globs: string) => {
    const paths = this.files(globs.split("\0"));
    return { digest: this.digest(paths), narrow: paths.length <= NARROW_COVERS ? paths : [] };
  });

  constructor(private readonly snapshot: Snapshot) {
    for (const path of snapshot.files.keys()) {
      for (const folder of foldersAbove(path)) {
        const paths = this.#filesBelow.get(folder);
        if (paths) paths.push(path);
        else this.#filesBelow.set(folder, [path]);
      }
    }
  }

  /** The paths that any of the globs match, in order. */
  files(covers: readonly string[]): string[] {
    return sortedSet(covers.flatMap(this.#matches));
  }

  /** Changes when one of these files changes, and when the list does. */
  digest(paths: readonly string[]): string {
    return sha256(paths.map((path) => `${path}\0${this.hashOf(path)}\n`).join(""));
  }

  /** Undefined for a file that is not in the snapshot, and `""` for a binary. */
  hashOf(path: string): string | undefined {
    return this.snapshot.files.get(path)?.hash;
  }

  /** The manifest's entry for a page. */
  entry(page: { id: string; covers: string[]; sources: string[] }): ManifestEntry {
    const { digest, narrow } = this.#covered(page.covers.join("\0"));
    const listed = sortedSet([...page.sources, ...narrow]);
    return {
      id: page.id,
      covers: page.covers,
      covers_hash: digest,
      source_hashes: Object.fromEntries(listed.map((path) => [path, this.hashOf(path)]).filter(([, hash]) => hash)),
    };
  }

  /** Only the files below the glob's literal folder are tried, or the work would grow as pages × files. */
  #match(glob: string): string[] {
    const start = glob.slice(0, glob.matchAll(SYNTAX).find(([text]) => text.length === 1)?.index);
    const literal = start.replace(/\\(.)/gs, "$1");
    if (start === glob) return this.snapshot.files.has(literal) ? [literal] : [];

    const folder = literal.slice(0, literal.lastIndexOf("/") + 1);
    const rest = glob.slice(start.lastIndexOf("/") + 1);
    const candidates = this.#filesBelow.get(folder.slice(0, -1)) ?? [];
    if (rest === "**") return candidates;
    const extension = OF_EXTENSION.exec(rest)?.[1];
    if (extension) return candidates.filter((path) => path.endsWith(extension));
    if (rest === "*") return candidates.filter((path) => !path.includes("/", folder.length));
    const matches = globMatcher([rest]);
    return candidates.filter((path) => matches(path.slice(folder.length)));
  }
}
