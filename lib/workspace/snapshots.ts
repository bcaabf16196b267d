/** Snapshots that outlast a run. While the stamps of the files hold, nothing is read and no walker is loaded. */

import { memoizeWeakly } from "../base/collections.ts";
import { sha256 } from "../base/hash.ts";
import type { Clock, Repository } from "../base/ports.ts";
import { type Observations, Observer, recheck } from "../files/observations.ts";
import { readAgain } from "../files/read_again.ts";
import type { Selection, Snapshot, SnapshotFile } from "../files/types.ts";
import type { Cache } from "./cache.ts";

const NAME = "snapshot";
/** All the text of most codebases. For larger ones, reading twice costs less than holding it. */
const TEXT_BYTES_KEPT = 16 * 1024 ** 2;

/** A snapshot without any text. */
interface Stored extends Omit<Snapshot, "files" | "text"> {
  observations: Observations;
  /** In order, each with the key by which `retake` knows it. */
  files: [string, SnapshotFile][];
}

/** The same for two snapshots just when they describe the same files. */
export const digestOf: (snapshot: Snapshot) => string = memoizeWeakly((snapshot) =>
  sha256(JSON.stringify({ ...snapshot, files: [...snapshot.files.values()] }))
);

/** Gives snapshots of one repository, reading only the files that changed since this run or an earlier one did. */
export class Snapshots {
  /** The files that changed between the last snapshot and the fetching of their text. */
  readonly lostTexts = new Set<string>();
  #last?: { key: string; stored: Stored; snapshot: Snapshot };
  #holdsAllText = false;

  /** `onChange` hears that files have changed, before they are read. */
  constructor(private readonly cache: Cache, private readonly clock: Clock, private readonly onChange: () => void) {}

  /** The files as they are now. The text of one that was not read is fetched on demand, and is lost if it changes. */
  async current(repository: Repository, selection: Selection): Promise<Snapshot> {
    const now = this.clock.now().getTime();
    const key = JSON.stringify([selection.include, selection.exclude, selection.obeysGit ?? false]);
    const last = this.#last?.key === key ? this.#last : undefined;
    const stored = this.#holdsAllText ? undefined : last?.stored ?? this.cache.recall<Stored>(NAME, key);
    const found = stored && recheck(stored.observations, repository, now);
    this.lostTexts.clear();
    if (stored && found?.holds) {
      this.#last = {
        key,
        stored: { ...stored, observations: found.standing },
        snapshot: last?.snapshot ?? this.#restored(stored, repository),
      };
      // Entries that have come to rest need no digest the next time.
      if (found.standing.entries.some((entry, index) => entry !== stored.observations.entries[index])) this.#save();
      return this.#last.snapshot;
    }

    this.onChange();
    const { retake } = await import("../files/tracker.ts");
    const earlier = new Map(stored?.files.map(([key, file]) => [key, { file }]));
    const observer = new Observer(repository, now, found?.standing);
    const taken = retake(observer, selection, earlier, this.#holdsAllText ? Infinity : TEXT_BYTES_KEPT);
    const { files: _, text: __, ...listed } = taken.snapshot;
    const files = [...taken.files].map(([key, { file }]): Stored["files"][0] => [key, file]);
    this.#holdsAllText = false;
    this.#last = {
      key,
      stored: { ...listed, observations: taken.observations, files },
      snapshot: this.#watched(taken.snapshot),
    };
    this.#save();
    return this.#last.snapshot;
  }

  /** Makes the next snapshot read every file, and keep its text. */
  holdAllText(): void {
    this.#holdsAllText = true;
  }

  #save(): void {
    this.cache.keep(NAME, this.#last!.stored, this.#last!.key);
  }

  #restored({ files: keyed, observations: _, ...listed }: Stored, repository: Repository): Snapshot {
    const files = new Map(keyed.map(([, file]) => [file.path, file]));
    return this.#watched({ files, ...listed, text: (path) => readAgain(repository.files, files.get(path)) });
  }

  #watched(snapshot: Snapshot): Snapshot {
    const text = (path: string) => {
      const found = snapshot.text(path);
      if (found === undefined && (snapshot.files.get(path)?.role ?? "binary") !== "binary") this.lostTexts.add(path);
      return found;
    };
    return { ...snapshot, text };
  }
}
