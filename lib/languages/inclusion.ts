/** For languages in which one file takes in the text of another: `#include`, `source`. */

import { memoize, once } from "../base/collections.ts";
import { foldersAbove, nameOf } from "../base/paths.ts";
import { filesOf, type LinkContext, type Namespace, type Resolution } from "./linking.ts";

export class Inclusions {
  constructor(private readonly context: LinkContext) {}

  readonly #byName = once(() => Map.groupBy(this.context.snapshot.files.keys(), nameOf));
  readonly #folders = once(() => new Set([...this.context.sources.keys()].flatMap(foldersAbove).map(nameOf)));
  readonly #namespaceOf = memoize((path: string): Namespace => ({ target: path, files: [path] }));

  readonly #includedBy = memoize((path: string): readonly string[] =>
    (this.context.sources.get(path)?.imports ?? []).flatMap((imported) => filesOf(this.context.resolve(path, imported)))
  );

  /** A file and all that it takes in, however indirectly, nearest first. */
  readonly seenFrom = memoize((path: string): ReadonlySet<string> => {
    const seen = new Set([path]);
    for (const file of seen) for (const included of this.#includedBy(file)) seen.add(included);
    return seen;
  });

  /** The first of `paths` that is a file. */
  firstAmong(paths: readonly string[]): Resolution | undefined {
    const found = paths.find((path) => this.context.snapshot.files.has(path));
    return found === undefined ? undefined : { is: "namespace", namespace: this.#namespaceOf(found) };
  }

  /** Whether any folder with sources has this name. */
  hasFolder(name: string): boolean {
    return this.#folders().has(name);
  }

  /** The files whose paths end in these whole segments. */
  endingIn(tail: string): string[] {
    return this.#byName().get(nameOf(tail))?.filter((path) => `/${path}`.endsWith(`/${tail}`)) ?? [];
  }
}
