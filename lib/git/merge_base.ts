/** The best common ancestor of two commits, as `git merge-base` finds it. */

import { memoize } from "../base/collections.ts";
import { sortedBy } from "../base/order.ts";
import type { Commit, ObjectStore } from "./objects.ts";

/** Which of the two commits a commit was reached from, and whether from a common ancestor too. */
const [LEFT, RIGHT, BOTH, SUPERSEDED] = [1, 2, 3, 4];

/** Of several equally good ones, the newest. Undefined when the history that is here has none. */
export function mergeBase(store: ObjectStore, left: Commit, right: Commit): Commit | undefined {
  const read = memoize((id: string) => store.commit(id) ?? store.refuseMissing(id));
  const parentsOf = ({ id, parents }: Commit) => store.shallow().has(id) ? [] : parents.map(read);
  const found = commonAncestors(left, right, parentsOf);
  // Equal or skewed dates can put a commit before its own descendant.
  const isBelow = (one: Commit, other: Commit) =>
    one.id !== other.id && commonAncestors(one, other, parentsOf).some(({ id }) => id === one.id);
  return sortedBy(found, ({ committer }) => -committer.time).find((one) => !found.some((other) => isBelow(one, other)));
}

/** Walks back from both, the newest first, until all that is left to visit lies below a common ancestor. */
function commonAncestors(left: Commit, right: Commit, parentsOf: (commit: Commit) => Commit[]): Commit[] {
  const marks = new Map<string, number>();
  const markOf = ({ id }: Commit) => marks.get(id) ?? 0;
  const oldestFirst: Commit[] = [];
  const reach = (commit: Commit, mark: number) => {
    if ((markOf(commit) & mark) === mark) return;
    marks.set(commit.id, markOf(commit) | mark);
    const place = oldestFirst.findLastIndex(({ committer }) => committer.time < commit.committer.time) + 1;
    oldestFirst.splice(place, 0, commit);
  };
  reach(left, LEFT);
  reach(right, RIGHT);

  const found = new Map<string, Commit>();
  while (oldestFirst.some((commit) => markOf(commit) < SUPERSEDED)) {
    const commit = oldestFirst.pop()!, mark = markOf(commit);
    if (mark === BOTH) found.set(commit.id, commit);
    for (const parent of parentsOf(commit)) reach(parent, mark === BOTH ? BOTH | SUPERSEDED : mark);
  }
  return [...found.values()].filter((commit) => markOf(commit) === BOTH);
}
