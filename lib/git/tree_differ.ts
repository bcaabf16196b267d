/** Which paths differ between two of git's trees. Only the folders that differ are opened. */

import type { ObjectStore, TreeEntry } from "./objects.ts";

type Listing = ReadonlyMap<string, TreeEntry>;

const MOST_REMEMBERED = 2000;
/** A tree may name one subtree many times over, so a few objects can stand for billions of paths. */
const MOST_ENTRIES = 2_000_000;
const NOTHING: Listing = new Map();

export class TreeDiffer {
  /** One commit's "before" is the next one's "after", so most trees are wanted twice. */
  readonly #listings = new Map<string, Listing>();

  /** Paths are taken from the folder `prefix`, and what lies outside it is ignored. */
  constructor(private readonly store: ObjectStore, private readonly prefix: string) {}

  /** In no particular order. Undefined when a tree is missing or absurdly large. */
  changedPaths(before: string | undefined, after: string): string[] | undefined {
    const steps = this.prefix.split("/").filter(Boolean);
    const paths: string[] = [];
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
        if (!isAbove && pair.some((entry) => entry && entry.kind !== "folder")) paths.push(folder + name);
      }
    }
    return paths;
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

function namesThatDiffer(old: Listing, current: Listing): string[] {
  const changed = current.values().filter(({ name, id, mode }) => {
    const earlier = old.get(name);
    return earlier?.id !== id || earlier.mode !== mode;
  });
  return [...changed.map(({ name }) => name), ...old.keys().filter((name) => !current.has(name))];
}
