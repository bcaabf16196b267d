/** A codebase kept in memory for a server, and brought up to date before each answer. */

import { type AnalysisOptions, type AnalysisPorts, collectFacts, type FactStore } from "./analyse.ts";
import { digestOf } from "./cache/snapshots.ts";
import { linkCodebase } from "./codebase/link.ts";
import type { Codebase } from "./codebase/types.ts";
import type { Subject } from "./facts/cache.ts";
import type { FileFacts } from "./facts/types.ts";
import type { Clock, Repository } from "./ports.ts";
import { SnapshotTracker } from "./snapshot/tracker.ts";
import type { Snapshot } from "./snapshot/types.ts";

export class LiveCodebase {
  readonly #options: AnalysisOptions;
  readonly #ports: AnalysisPorts;
  readonly #tracker: SnapshotTracker;
  /** The facts of the files as last seen. Each stays the same object until its file changes. */
  #facts?: Map<string, FileFacts>;
  #last?: { snapshot: Snapshot; codebase: Codebase };
  #turn: Promise<unknown> = Promise.resolve();

  /** The cache of `ports` is read for the first analysis, and never written. */
  constructor(options: AnalysisOptions, ports: AnalysisPorts, clock: Clock) {
    this.#options = options;
    this.#ports = ports;
    this.#tracker = new SnapshotTracker(options.selection, clock);
  }

  /** The codebase as it is at some moment after this call. While no file's content changes it is the same object. */
  current(repository: Repository): Promise<Codebase> {
    const refresh = () => this.#refresh(repository);
    const codebase = this.#turn.then(refresh, refresh);
    this.#turn = codebase;
    return codebase;
  }

  /** Ports for another analysis, which shares the parsers and the facts that are known, and leaves nothing behind. */
  sharedPorts(): AnalysisPorts {
    return { ...this.#ports, cache: { get: (subject) => this.#recall(subject) } };
  }

  async #refresh(repository: Repository): Promise<Codebase> {
    const snapshot = this.#tracker.current(repository);
    if (this.#last?.snapshot === snapshot) return this.#last.codebase;

    const facts = await this.#collectFacts(snapshot);
    const earlier = this.#last?.codebase;
    const codebase = earlier && isLinkedFrom(earlier, snapshot, facts)
      ? earlier
      : linkCodebase(snapshot, facts, repository.folderName);
    this.#last = { snapshot, codebase };
    return codebase;
  }

  async #collectFacts(snapshot: Snapshot): Promise<Map<string, FileFacts>> {
    // A file whose parser failed is neither recalled nor set, and so is tried again.
    const sound: Subject[] = [];
    const cache: FactStore = {
      get: (subject) => {
        const known = this.#recall(subject);
        if (known) sound.push(subject);
        return known;
      },
      set: (subject) => sound.push(subject),
    };
    const facts = await collectFacts(snapshot, this.#options.largeFile, { ...this.#ports, cache });
    this.#facts = new Map(sound.map((subject) => [JSON.stringify(subject), facts.get(subject.file.path)!]));
    return facts;
  }

  #recall(subject: Subject): ReturnType<FactStore["get"]> {
    return this.#facts ? this.#facts.get(JSON.stringify(subject)) : this.#ports.cache?.get(subject);
  }
}

/** Saving a file as it was, or `git status` refreshing its index, changes stamps and nothing that linking reads. */
function isLinkedFrom(codebase: Codebase, snapshot: Snapshot, facts: ReadonlyMap<string, FileFacts>): boolean {
  return facts.entries().every(([path, known]) => codebase.facts.get(path) === known) &&
    digestOf(codebase.snapshot) === digestOf(snapshot);
}
