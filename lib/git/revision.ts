/** The commit that a user means by `main`, `v2.1`, `HEAD~3` or `1a2b3c4`. */

import { firstOf } from "../base/collections.ts";
import { InputError } from "../base/errors.ts";
import type { GitPlace } from "../ports.ts";
import { resolveRef } from "./head.ts";
import type { Commit, ObjectStore } from "./objects.ts";

const REVISION = /^([^~^]+)((?:[~^]\d*)*)$/;
const LONGEST_TAG_CHAIN = 10;

/** Resolves a name or an id, followed by any `~N` and `^N`. Throws an `InputError` that says what is missing. */
export function resolveRevision(git: GitPlace, store: ObjectStore, revision: string): Commit {
  const refuse = (cause: string) => new InputError(`${JSON.stringify(revision)} ${cause}`);
  const [, name, steps] = REVISION.exec(revision) ?? [];
  const ids = name === undefined ? [] : idsNamed(git, store, name === "@" ? "HEAD" : name);
  if (ids.length > 1) throw refuse("starts several ids; give more of it");
  let commit = ids.length === 1 ? peel(store, ids[0]) : undefined;
  if (!commit) throw refuse("is no branch, tag or commit of this repository; name one, such as HEAD~1 or main");

  for (const [, operator, digits] of steps.matchAll(/([~^])(\d*)/g)) {
    const count = digits === "" ? 1 : Number(digits);
    const [times, parent] = operator === "~" ? [count, 0] : [Math.min(count, 1), count - 1];
    for (let step = 0; step < times; step++) {
      const id: string | undefined = commit.parents[parent];
      commit = id === undefined ? undefined : store.commit(id);
      if (!commit) throw refuse("goes back further than the history that is here; fetch more, or name a later commit");
    }
  }
  return commit;
}

/** In the order in which git tries them. */
function idsNamed(git: GitPlace, store: ObjectStore, name: string): string[] {
  const prefixes = ["", "refs/", "refs/tags/", "refs/heads/", "refs/remotes/"];
  const fullNames = [...prefixes.map((prefix) => prefix + name), `refs/remotes/${name}/HEAD`];
  const id = firstOf(fullNames, (fullName) => resolveRef(git, fullName));
  return id ? [id] : /^[0-9a-f]{4,64}$/i.test(name) ? store.idsStartingWith(name.toLowerCase()) : [];
}

function peel(store: ObjectStore, id: string): Commit | undefined {
  for (let step = 0; step < LONGEST_TAG_CHAIN; step++) {
    const object = store.read(id);
    if (object?.type !== "tag") break;
    id = /^object (\w+)/.exec(new TextDecoder().decode(object.content))?.[1] ?? "";
  }
  return store.commit(id);
}
