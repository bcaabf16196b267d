/** Finds the files that a task means by a path from another machine, or by a link. */

import { nameOf } from "../../../base/paths.ts";

const INSTALLED = /^.*\/(?:site-packages|dist-packages|node_modules|vendor|gems\/[^/]+)\//;

export class FileFinder {
  readonly #byName: Map<string, string[]>;

  constructor(paths: readonly string[]) {
    this.#byName = Map.groupBy(paths, nameOf);
  }

  /** The files that share the longest end with a path. Of an installed package, that must be all of the path in it. */
  filesAt(written: string): string[] {
    const parts = written.replace(INSTALLED, "").split("/").filter((part) => !/^\.*$/.test(part));
    const least = INSTALLED.test(written) ? parts.length : Math.min(2, parts.length);
    return longest(this.#byName.get(parts.at(-1)!) ?? [], (path) => {
      const own = path.split("/"), shared = sharedEnd(own, parts);
      return shared >= least || (shared === own.length && !INSTALLED.test(written)) ? shared : 0;
    });
  }
}

function sharedEnd(a: readonly string[], b: readonly string[]): number {
  let count = 0;
  while (count < a.length && a.at(-1 - count) === b.at(-1 - count)) count++;
  return count;
}

function longest(paths: readonly string[], lengthOf: (path: string) => number): string[] {
  const lengths = paths.map(lengthOf), most = lengths.reduce((a, b) => Math.max(a, b), 1);
  return paths.filter((_, i) => lengths[i] === most);
}
