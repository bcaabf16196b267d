/**
 * Holds the cites of the notes against their anchors. A mark is taken anew only from a cite that is new, that still
 * points at the same code, or that someone accepts. Any other keeps its old mark, and so goes on being reported.
 */

import type { Cite } from "../../../base/cite.ts";
import { memoize, once } from "../../../base/collections.ts";
import type { Folder } from "../../../base/ports.ts";
import { redact } from "../../../guard/shield.ts";
import type { Graph } from "../../../link/graph.ts";
import { readManifest } from "../manifest_reader.ts";
import { citesOf } from "../verify/page.ts";
import { Sources } from "../verify/sources.ts";
import { type Anchor, anchorKey, type Mark, readAnchors } from "./anchors.ts";
import { CodeIndex } from "./code_index.ts";
import { definitionsFor, type Fate, follow, isAskew, isSamePlace, placeOf } from "./follow.ts";
import { type Notes, readNotes } from "./read.ts";

/** What became of one cite. */
interface Judgement {
  /** Undefined for a broken cite of which nothing more is known. */
  fate?: Fate;
  /** What to remember of it. */
  mark?: Mark;
  /** It has no anchor yet. */
  isNew: boolean;
}

export interface ReviewedCite extends Judgement {
  note: string;
  line: number;
  cite: Cite;
}

/** What a review found, without the codebase that it looked at. */
export type Reviewed = Pick<Review, "notes" | "cites">;

/** The state of every cite in the notes of a folder. It writes nothing. */
export class Review {
  readonly notes: Notes;
  readonly cites: ReviewedCite[];
  readonly sources: Sources;
  readonly index: CodeIndex;
  readonly #stored: Anchor[];

  constructor(private readonly codebase: Graph, private readonly folder: Folder) {
    this.notes = readNotes(folder);
    this.sources = new Sources(codebase.snapshot);
    this.index = new CodeIndex(codebase);
    this.#stored = readAnchors(folder);
    const written = [...this.notes.texts].flatMap(([note, text]) =>
      citesOf(note, text, this.sources).map((token) => ({ note, ...token }))
    );
    const marksOf = markFinder(this.#stored, written);
    this.cites = written.map((token) => ({ ...token, ...this.#judge(token.cite, marksOf(token.note, token.cite)) }));
  }

  /** What `anchors.yaml` should hold for these cites. */
  anchors(cites: readonly ReviewedCite[] = this.cites): Anchor[] {
    const current = cites.flatMap(({ note, cite, mark }) =>
      mark ? { ...mark, within: mark.within && redact(mark.within), note, to: storedKey(cite) } : []
    );
    // A slip in a note, such as YAML that does not parse, hides its cites. Their anchors stay while their text does.
    const seen = new Set(this.cites.map(({ note, cite }) => slot(note, storedKey(cite))));
    const hidden = this.#stored.filter(({ note, to }) =>
      !seen.has(slot(note, to)) && (this.notes.unreadable.has(note) || this.#isHidden(note, to))
    );
    return [...current, ...hidden];
  }

  #isHidden(note: string, to: string): boolean {
    const [range] = to.split(" symbol: ");
    const isRead = this.cites.some((cite) => cite.note === note && storedKey(cite.cite).startsWith(range));
    return !isRead && (this.notes.texts.get(note)?.includes(range) ?? false);
  }

  /** Several marks are what a merge leaves. */
  #judge(cite: Cite, marks: readonly Mark[]): Judgement {
    if (marks.length === 0) return { ...this.#judgeNew(cite), isNew: true };
    const followed = marks.map((mark) => ({ mark, fate: follow(cite, mark, this.index), isNew: false }));
    const holding = followed.find(({ fate }) => fate.kind === "same" && isSamePlace(fate.place, cite));
    return holding ? { ...holding, mark: this.index.markOf(cite) } : followed[0];
  }

  /** The code may have moved on before plumb first saw the cite. Then its symbol can be found, but nothing proved. */
  #judgeNew(cite: Cite): Omit<Judgement, "isNew"> {
    const isSound = !this.sources.citeProblem(cite) && !(isAskew(cite, this.index) && this.#hasChanged(cite.path));
    if (isSound) return { fate: { kind: "same", place: cite }, mark: this.index.markOf(cite) };
    const definitions = definitionsFor(cite, this.index);
    const candidates = definitions.map((definition) => placeOf(definition, cite));
    if (candidates.length === 0) return {};
    if (candidates.length === 1) {
      return { fate: { kind: "changed", place: candidates[0] }, mark: this.index.outlineOf(definitions[0]) };
    }
    return { fate: { kind: "ambiguous", candidates }, mark: {} };
  }

  readonly #hasChanged = memoize((path: string) => {
    const recorded = this.#entries().find(({ source_hashes }) => Object.hasOwn(source_hashes, path));
    return recorded !== undefined && recorded.source_hashes[path] !== this.codebase.snapshot.files.get(path)?.hash;
  });

  readonly #entries = once(() => readManifest(this.folder)?.baseline?.entries ?? []);
}

/** A cite that went to another note, alone or with its renamed file, takes its mark along. */
function markFinder(
  stored: readonly Anchor[],
  written: readonly { note: string; cite: Cite }[],
): (note: string, cite: Cite) => Mark[] {
  const inUse = new Set(written.map(({ note, cite }) => slot(note, storedKey(cite))));
  const own = Map.groupBy(stored, ({ note, to }) => slot(note, to));
  const orphans = Map.groupBy(stored.filter(({ note, to }) => !inUse.has(slot(note, to))), ({ to }) => to);
  return (note, cite) => own.get(slot(note, storedKey(cite))) ?? orphans.get(storedKey(cite)) ?? [];
}

function storedKey(cite: Cite): string {
  return redact(anchorKey(cite));
}

function slot(note: string, key: string): string {
  return `${note}\0${key}`;
}
