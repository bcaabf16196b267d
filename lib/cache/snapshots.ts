/** Snapshots that outlast a run. While the stamps of the files hold, nothing is read and no walker is loaded. */

import { memoizeWeakly } from "../base/collections.ts";
import { sha256 } from "../base/hash.ts";
import type { Clock, Repository } from "../ports.ts";
import { type Observations, Observer, recheck } from "../snapshot/observations.ts";
import { readAgain } from "../snapshot/read_again.ts";
import type { Selection, Snapshot, SnapshotFile } from "../snapshot/types.ts";
import type { SealedStore } from "./store.ts";

const NAME = "snapshot";
/** All the text of most codebases. For larger ones, reading twice costs less than holding it. */
const TEXT_BYTES_KEPT = 16 * 1024 ** 2;

/** A snapshot without any text. */
interface Stored extends Pick<Snapshot, "excludedFolders" | "skippedFiles" | "config"> {
  observations: Observations;
  /** In order, each with the key by which `retake` knows it. */
  files: [string, SnapshotFile][];
}

/** The same for two snapshots just when they describe the same files. */
export const digestOf: (snapshot: Snapshot) => string = memoizeWeakly((
  { files, excludedFolders, skippedFiles, config },
) => sha256(JSON.stringify([[...files.values()], excludedFolders, skippedFiles, config])));

/** Gives snapshots of one repository, reading only the files that changed since this run or an earlier one did. */
export class Snapshots {
  readonly #key: string;
  #stored?: Stored;
  #snapshot?: Snapshot;
  #isSaved = true;

  constructor(private readonly store: SealedStore, private readonly selection: Selection, private clock: Clock) {
    this.#key = JSON.stringify([selection.include, selection.exclude, selection.obeysGit ?? false]);
  }

  /** The files as they are now. The text of one that was not read is fetched on demand, and is lost if it changes. */
  async current(repository: Repository): Promise<Snapshot> {
    const now = this.clock.now().getTime();
    const stored = this.#stored ?? this.store.read<Stored>(NAME, this.#key);
    const found = stored && recheck(stored.observations, repository, now);
    if (stored && found?.holds) {
      // Entries that have come to rest need no digest the next time.
      this.#isSaved &&= found.standing.entries.every((entry, index) => entry === stored.observations.entries[index]);
      this.#stored = { ...stored, observations: found.standing };
      return this.#snapshot ??= restore(stored, repository);
    }
    const { retake } = await import("../snapshot/tracker.ts");
    const earlier = new Map(stored?.files.map(([key, file]) => [key, { file }]));
    const observer = new Observer(repository, now, found?.standing);
    const { snapshot, observations, files } = retake(observer, this.selection, earlier, TEXT_BYTES_KEPT);
    const { excludedFolders, skippedFiles, config } = snapshot;
    this.#stored = {
      observations,
      files: [...files].map(([key, { file }]) => [key, file]),
      excludedFolders,
      skippedFiles,
      config,
    };
    this.#isSaved = false;
    return this.#snapshot = snapshot;
  }

  /** Leaves what is known for the next run. */
  save(): void {
    if (!this.#isSaved) this.store.offer(NAME, this.#stored, this.#key);
    this.#isSaved = true;
  }
}

function restore({ files: keyed, excludedFolders, skippedFiles, config }: Stored, repository: Repository): Snapshot {
  const files = new Map(keyed.map(([, file]) => [file.path, file]));
  return { files, excludedFolders, skippedFiles, config, text: (path) => readAgain(repository.files, files.get(path)) };
}
