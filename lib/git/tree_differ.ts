/** Which paths differ between two of git's trees. Only the folders that differ are opened. */

import { sortedSet } from "../base/order.ts";
import type { ObjectStore, TreeEntry } from "./objects.ts";

type Listing = ReadonlyMap<string, TreeEntry>;

export interface Changes {
  /** What was added, changed or deleted, in order. A rename is a deletion and an addition. */
  paths: string[];
  /** The earlier path of each file that moved unchanged, where no other file has the same content. */
  movedFrom: ReadonlyMap<string, string>;
}

/** A path, and the object that it held before and after. */
interface Change {
  path: string;
  before?: string;
  after?: string;
}

const MOST_REMEMBERED = 2000;
/** A tree may name one subtree many times over, so a few objects can stand for billions of paths. */
const MOST_ENTRIES = 2_000_000;
const NOTHING: Listing = new Map();

export class TreeDiffer {
  /** One commit's "before" is the next one's "after", so most trees are wanted twice. */
  readonly #listings = new Map<string, Listing>();

  /** Paths are taken from the folder `prefix`, and what lies outside it is ignored. */
  constructor(private readonly store: ObjectStore, private readonly prefix: string) {}

  /** Undefined when a tree is missing or absurdly large. */
  between(before: string | undefined, after: string): Changes | undefined {
    const steps = this.prefix.split("/").filter(Boolean);
    const changes: Change[] = [];
    const pending = [{ ids: [before, after] as (string | undefined)[], folder: "", depth: 0 }];
    let entries = 0;
    for (const { ids, folder, depth } of pending) {
      const [old, current] = ids.map((id) => this.#list(id));
      if (!old || !current || (entries += old.size + current.size) > MOST_ENTRIES) return undefined;
      const isAbove = depth < steps.length;
      for (const name of isAbove ? [steps[depth]] : namesThatDiffer(old, current)) {
        const pair = [old.get(name), current.get(name)];
        const subtrees = pair.map((entry) => entry?.kind === "folder" ? entry.id : undefined);
        const below = isAbove ? "" : `${folder}${name}/`;
        if (subtrees[0] !== subtrees[1]) pending.push({ ids: subtrees, folder: below, depth: depth + 1 });
        const [before, after] = pair.map((entry) => entry?.kind === "folder" ? undefined : entry?.id);
        if (!isAbove && (before || after)) changes.push({ path: folder + name, before, after });
      }
    }
    return { paths: sortedSet(changes.map(({ path }) => path)), movedFrom: movesAmong(changes) };
  }

  #list(id: string | undefined): Listing | undefined {
    if (id === undefined) return NOTHING;
    if (!this.#listings.has(id)) {
      const entries = this.store.tree(id);
      if (!entries) return undefined;
      if (this.#listings.size >= MOST_REMEMBERED) this.#listings.clear();
      this.#listings.set(id, new Map(entries.map((entry) => [entry.name, entry])));
    }
    return this.#listings.get(id);
  }
}

function movesAmong(changes: Change[]): Map<string, string> {
  const deleted = Map.groupBy(changes.filter(({ after }) => !after), ({ before }) => before);
  const added = Map.groupBy(changes.filter(({ before }) => !before), ({ after }) => after);
  return new Map([...added].flatMap(([id, arrivals]) => {
    const departures = deleted.get(id) ?? [];
    return arrivals.length === 1 && departures.length === 1 ? [[arrivals[0].path, departures[0].path] as const] : [];
  }));
}

function namesThatDiffer(old: Listing, current: Listing): string[] {
  const changed = current.values().filter(({ name, id, mode }) => {
    const earlier = old.get(name);
    return earlier?.id !== id || earlier.mode !== mode;
  });
  return [...changed.map(({ name }) => name), ...old.keys().filter((name) => !current.has(name))];
}
