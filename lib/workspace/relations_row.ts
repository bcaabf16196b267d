/**
 * The relations of all files as one row. Where interfaces are satisfied by shape, there are many times more relations
 * than ends, so each id is written once.
 */

import { memoize, once } from "../base/collections.ts";
import { sortedBy, sortedSet } from "../base/order.ts";
import { fromJsonBytes, toJsonBytes } from "../base/sections.ts";
import type { RelationRecord } from "../link/edges/implied_relations.ts";
import type { CodeSymbol, Relation } from "../link/graph.ts";

const KINDS: readonly Relation["kind"][] = ["extends", "implements", "embeds", "includes", "overrides", "provides"];

/** A relation has the same position in each column. Its ends are positions in `ids`, which is sorted. */
interface Columns {
  ids: string[];
  kind: number[];
  from: number[];
  to: number[];
}

/** A record that repeats another is left out. */
export function relationsRow(records: readonly RelationRecord[]): Uint8Array {
  const ends = new Set<string>();
  for (const [, from, to] of records) ends.add(from).add(to);
  const columns: Columns = { ids: sortedSet(ends), kind: [], from: [], to: [] };
  const positions = positionsIn(columns.ids);
  const seenFrom = memoize((_from: number) => new Set<number>());
  for (const record of records) {
    const kind = KINDS.indexOf(record[0]), from = positions.get(record[1])!, to = positions.get(record[2])!;
    const seen = seenFrom(from), key = to * KINDS.length + kind;
    if (seen.has(key)) continue;
    seen.add(key);
    columns.kind.push(kind);
    columns.from.push(from);
    columns.to.push(to);
  }
  return toJsonBytes(columns);
}

/** The relations in a row. Each list is by the place of `from`, then the id of `to`. */
export class StoredRelations {
  readonly #columns: Columns;
  readonly #symbolAt: (end: number) => CodeSymbol;
  readonly #positions = once(() => positionsIn(this.#columns.ids));
  readonly #byEnd = memoize((end: "from" | "to") =>
    Map.groupBy(this.#columns[end].keys(), (index) => this.#columns[end][index])
  );

  constructor(row: Uint8Array, symbolWithId: (id: string) => CodeSymbol | undefined) {
    this.#columns = fromJsonBytes(row);
    this.#symbolAt = memoize((end) => symbolWithId(this.#columns.ids[end])!);
  }

  readonly all = once(() => this.#inOrder([...this.#columns.kind.keys()]));

  /** Those that have the symbol with this id at one end. */
  at(end: "from" | "to", id: string): Relation[] {
    return this.#inOrder(this.#byEnd(end).get(this.#positions().get(id)!) ?? []);
  }

  #inOrder(indices: readonly number[]): Relation[] {
    const { kind, from, to } = this.#columns;
    const fromAt = (index: number) => this.#symbolAt(from[index]);
    const paths = positionsIn(sortedSet(indices.map((index) => fromAt(index).path)));
    return sortedBy(indices, (it) => paths.get(fromAt(it).path)!, (it) => fromAt(it).start, (it) => to[it])
      .map((index) => ({ kind: KINDS[kind[index]], from: fromAt(index), to: this.#symbolAt(to[index]) }));
  }
}

function positionsIn(items: readonly string[]): Map<string, number> {
  return new Map(items.map((item, position) => [item, position]));
}
