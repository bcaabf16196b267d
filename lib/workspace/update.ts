/**
 * Brings the links and analyses in the store up to date with its facts. An edit links the edited file and, if its
 * outline changed, the files that read a changed key. Reads are flat, so one pass is enough.
 */

import type { analyseFile } from "../analyses/table.ts";
import { librariesOf } from "../analyses/wiring/libraries.ts";
import { wireFile } from "../analyses/wiring/mod.ts";
import { memoize, once } from "../base/collections.ts";
import { sha256 } from "../base/hash.ts";
import { sortedSet } from "../base/order.ts";
import { fromJsonBytes, joinSections, toJsonBytes } from "../base/sections.ts";
import { unpackBody } from "../facts/packing/unpack.ts";
import type { Snapshot } from "../files/types.ts";
import type { Family } from "../languages/linking.ts";
import { LANGUAGES } from "../languages/table.ts";
import { Additions } from "../link/additions.ts";
import { impliedRelations } from "../link/edges/implied_relations.ts";
import { Evaluator } from "../link/evaluator.ts";
import { findAdditions } from "../link/find_additions.ts";
import { linkFile } from "../link/link_file.ts";
import { type IndexSource, OutlineIndex } from "../link/outline_index.ts";
import { Reads } from "../link/reads.ts";
import type { Rows } from "../store/store.ts";
import { catalogOf, digestForLinking } from "./catalog.ts";
import { Invalidation } from "./invalidate.ts";
import { linksRow, relationBytesIn, type RelationsSection } from "./links_row.ts";
import type { OutlineCache } from "./outline_cache.ts";
import type { Progress } from "./progress.ts";
import type { FactChange } from "./read_facts.ts";
import { relationsRow } from "./relations_row.ts";
import { headerOf } from "./summary_row.ts";
import { occurrencesOf } from "./stored_words.ts";
import { contentOf, type Head, needRow, TABLE, withReads } from "./tables.ts";

export class Update {
  #index: OutlineIndex;
  /** The paths of the files that have been linked. */
  readonly linked: string[] = [];
  readonly #source: IndexSource;
  readonly #invalidation: Invalidation;
  readonly #settings: (family: Family) => Set<string>;
  #digests?: Pick<Head, "layout" | "catalog">;

  constructor(
    private readonly rows: Rows,
    private readonly snapshot: Snapshot,
    private readonly earlier: Head | undefined,
    private readonly outlines: OutlineCache,
  ) {
    const summaries = rows.all(TABLE.summaries);
    const parsed = snapshot.files.values().filter(({ path }) =>
      summaries.has(path) && headerOf(summaries.get(path)!).isParsed
    );
    this.#settings = memoize(({ name }: Family) => new Set(earlier?.settings[name]));
    this.#source = {
      // A text that is lost is noticed where it is fetched, and then all that was made of it is made again.
      snapshot: { ...snapshot, text: (path) => snapshot.files.has(path) ? snapshot.text(path) ?? "" : undefined },
      families: new Map(parsed.map(({ path, language }) => [path, LANGUAGES.get(language!)!.family])),
      catalog: once(() => catalogOf(snapshot, summaries)),
      outline: (path) => outlines.get(summaries.get(path)!, () => needRow(rows, TABLE.outlines, path)),
      body: (path) => unpackBody(needRow(rows, TABLE.bodies, path)),
      linesOf: (path, word) => occurrencesOf(word, needRow(rows, TABLE.words, path)).map(({ line }) => line),
      additions: (family) => additionsIn(needRow(rows, TABLE.additions, family.name)),
      noteSettings: (family, path) => this.#settings(family).add(path),
    };
    this.#index = new OutlineIndex(this.#source);
    this.#invalidation = new Invalidation(rows, this);
  }

  get index(): OutlineIndex {
    return this.#index;
  }

  /** To call between pieces of work. A large codebase then holds the outlines of one family at a time, and not of all. */
  freeMemory(): void {
    if (this.outlines.clearIfFull()) this.#index = new OutlineIndex(this.#source);
  }

  /** Links what `changes` have made stale. With `analyse`, every file gets its findings too. */
  async link(changes: readonly FactChange[], analyse?: typeof analyseFile, progress?: Progress): Promise<void> {
    this.#invalidate(changes);
    const [links, findings] = [this.rows.all(TABLE.links), analyse && this.rows.all(TABLE.findings)];
    // A convention may read the types of another family.
    for (const family of this.index.families) {
      this.#updateAdditions(family);
      this.freeMemory();
    }
    for (const family of this.index.families) {
      const stale = this.index.unitsOf(family).map(({ path }) => path)
        .filter((path) => !links.has(path) || findings?.has(path) === false);
      for (const path of stale) {
        this.#linkFile(path, analyse);
        await progress?.pause?.();
      }
      this.freeMemory();
    }
    if (this.#invalidation.hasNewRelations) this.#joinRelations();
    this.#invalidation.analyses();
  }

  /** What the next update needs to know of this one. */
  get head(): Pick<Head, "layout" | "catalog" | "settings"> {
    const settings = this.index.families.map((family) => [family.name, sortedSet(this.#settings(family))]);
    return { ...this.#digests!, settings: Object.fromEntries(settings) };
  }

  #invalidate(changes: readonly FactChange[]): void {
    const { earlier } = this;
    const isSameCatalog = earlier && !changes.some(({ touchesCatalog }) => touchesCatalog);
    const catalog = isSameCatalog ? earlier.catalog : digestForLinking(this.#source.catalog());
    const layout = sha256(JSON.stringify([
      ...this.snapshot.files.values().map(({ path, role, purpose, language, lines }) =>
        `${path} ${role} ${purpose} ${language} ${lines > 0} ${this.#source.families.has(path)}`
      ),
    ]));
    this.#digests = { layout, catalog };
    if (catalog !== earlier?.catalog || changes.some(({ hasNewStanding }) => hasNewStanding)) {
      return this.#invalidation.everything();
    }
    if (layout !== earlier.layout) this.#invalidation.layout(changes);
    const edits = changes.filter(({ path, earlierOutline }) => earlierOutline || !this.#source.families.has(path));
    this.#invalidation.edits(edits, this.#settings);
  }

  #updateAdditions(family: Family): void {
    const earlier = this.rows.get(TABLE.additions, family.name);
    if (earlier && !this.#invalidation.staleAdditions.has(family)) return;
    const scratch = new OutlineIndex(this.#source), reads = new Reads();
    const additions = scratch.recording(reads, () => findAdditions(scratch, family));
    const { members, bases } = additions;
    this.rows.put(TABLE.additions, family.name, withReads(reads.keys(), toJsonBytes({ members, bases })));
    this.index.setAdditions(family, additions);
    if (!earlier) return;
    const { keys, paths } = additions.changesSince(additionsIn(earlier));
    this.#invalidation.readersOf(family, keys, paths);
  }

  #linkFile(path: string, analyse: typeof analyseFile | undefined): void {
    const { index, rows } = this;
    const unit = index.units.get(path)!, reads = new Reads(path);
    index.recording(reads, () => {
      const evaluator = new Evaluator(index, librariesOf);
      const links = linkFile(unit, evaluator), wires = wireFile(unit, links, evaluator);
      if (analyse) {
        const { traits, findings } = analyse(unit, links, evaluator);
        rows.put(TABLE.findings, path, joinSections([toJsonBytes(traits), toJsonBytes(findings)]));
      }
      const row = linksRow(links, wires, reads);
      this.#invalidation.linked(path, row);
      rows.put(TABLE.links, path, row);
    });
    this.linked.push(path);
  }

  #joinRelations(): void {
    const files = [...this.index.units.keys()]
      .map((path) => fromJsonBytes<RelationsSection>(relationBytesIn(this.rows.get(TABLE.links, path)!)));
    const implied = impliedRelations(files.flatMap(({ methodSets }) => methodSets));
    this.rows.put(TABLE.state, "relations", relationsRow([...files.flatMap(({ declared }) => declared), ...implied]));
  }
}

function additionsIn(row: Uint8Array): Additions {
  const { members, bases } = fromJsonBytes<Pick<Additions, "members" | "bases">>(contentOf(row)[0]);
  return new Additions(members, bases);
}
