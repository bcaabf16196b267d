/** The two ends that a user means by `main`, `main...topic` or `v1..v2`. */

import { InputError } from "../base/errors.ts";
import type { GitPlace } from "../base/ports.ts";
import { mergeBase } from "./merge_base.ts";
import type { Commit, ObjectStore } from "./objects.ts";
import { Refs } from "./refs.ts";
import { resolveRevision } from "./revision.ts";

export interface Range {
  from: Commit;
  /** Without this, the work tree. */
  to?: Commit;
}

/** `A..B` and `A...B` are those of `git diff`, but an open end is the work tree. `A` alone is `A...`. */
export function resolveRange(git: GitPlace, store: ObjectStore, range: string, warn: (message: string) => void): Range {
  const [, left = range, dots, right] = /^(.*?)(\.{2,3})(.*)$/.exec(range) ?? [];
  const start = resolveRevision(git, store, dots ? left || "HEAD" : range);
  const to = right ? resolveRevision(git, store, right) : undefined;
  if (dots === "..") return { from: start, to };

  const end = to ?? (new Refs(git).follow("HEAD").id ? resolveRevision(git, store, "HEAD") : undefined);
  const base = end && mergeBase(store, start, end);
  if (base) return { from: base, to };
  const cause = `${JSON.stringify(left || "HEAD")} and ${JSON.stringify(right || "HEAD")} have no common ancestor` +
    (store.shallow().size > 0 ? ` in this shallow clone ("git fetch --unshallow" gets the rest)` : "");
  if (dots) throw new InputError(`${cause}; write two dots to compare them directly`);
  warn(`${cause}, so every difference between them counts as a change`);
  return { from: start };
}
