/** The latest commits with the files that each changed: `git log --no-merges --no-renames --relative --name-only`. */

import type { Folder, GitPlace } from "../base/ports.ts";
import { decodeText } from "../text/decode.ts";
import { readOptionalText } from "./files.ts";
import { readHead } from "./head.ts";
import { parseMailmap } from "./mailmap.ts";
import { type Commit, ObjectStore, type Signature } from "./objects.ts";
import { type Changes, TreeDiffer } from "./tree_differ.ts";

export interface LoggedCommit extends Changes {
  id: string;
  /** After `.mailmap`. */
  author: Signature;
  /** The author's address before `.mailmap`. */
  writtenEmail: string;
  message: string;
}

export interface History {
  head?: string;
  /** Newest first. */
  commits: LoggedCommit[];
  /** Why it goes no further back. `shallow` leaves out the clone's oldest commits, whose changes cannot be known. */
  end: "root" | "window" | "shallow";
  /** Commits left out because git lacks them or their trees, as in a damaged or partial clone. */
  unreadable: number;
  /** Why the refs, or those commits, cannot be read, where that is known. */
  problem?: string;
}

/** Reads at most `most` commits that are no merges, back from `HEAD`. `files` is the codebase. */
export function readHistory(git: GitPlace, files: Folder, most: number): History {
  const store = new ObjectStore(git);
  const history = historyIn(git, store, files, most);
  const obstacle = history.unreadable > 0 ? store.obstacle() : undefined;
  return obstacle ? { ...history, problem: `Commits cannot be read: ${obstacle}` } : history;
}

function historyIn(git: GitPlace, store: ObjectStore, files: Folder, most: number): History {
  const { id: head, problem } = readHead(git);
  const history: History = { head, commits: [], end: "root", unreadable: 0, ...problem && { problem } };
  if (head === undefined) return history;

  const shallow = store.shallow();
  const proper = parseMailmap(git.prefix === "" ? readOptionalText(files, ".mailmap") : committedMailmap(store, head));
  const differ = new TreeDiffer(store, git.prefix);
  for (const commit of newestFirst(store, head, shallow)) {
    if (commit && shallow.has(commit.id) && commit.parents.length > 0) history.end = "shallow";
    else if (!commit) history.unreadable++;
    else if (commit.parents.length <= 1) {
      if (history.commits.length === most) return { ...history, end: "window" };
      const { id, author, message, tree, parents: [parent] } = commit;
      const before = parent === undefined ? undefined : store.commit(parent);
      const changes = parent !== undefined && !before ? undefined : differ.between(before?.tree, tree);
      const logged = { id, author: { ...author, ...proper(author) }, writtenEmail: author.email, message };
      if (changes) history.commits.push({ ...logged, ...changes });
      else history.unreadable++;
    }
  }
  return history;
}

/** In git's order: by the committer's date, and among equals as they were met. One that is missing is undefined. */
function* newestFirst(store: ObjectStore, head: string, shallow: ReadonlySet<string>): Generator<Commit | undefined> {
  const seen = new Set<string>();
  const oldestFirst: Commit[] = [];
  for (let met = [head];;) {
    for (const id of met.filter((id) => !seen.has(id))) {
      seen.add(id);
      const commit = store.commit(id);
      if (!commit) yield undefined;
      else {
        const place = oldestFirst.findLastIndex(({ committer }) => committer.time < commit.committer.time) + 1;
        oldestFirst.splice(place, 0, commit);
      }
    }
    const newest = oldestFirst.pop();
    if (!newest) return;
    yield newest;
    met = shallow.has(newest.id) ? [] : newest.parents;
  }
}

/** The top of the work tree is out of reach for a codebase below it, so the committed file stands in. */
function committedMailmap(store: ObjectStore, head: string): string {
  const top = store.tree(store.commit(head)?.tree ?? head);
  const entry = top?.find(({ name, kind }) => name === ".mailmap" && kind === "file");
  return decodeText((entry && store.read(entry.id)?.content) ?? new Uint8Array());
}
