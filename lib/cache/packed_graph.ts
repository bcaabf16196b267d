/** A graph as plain data. Symbols and paths become numbers, and each list of edges one flat row of them. */

import { memoize, once } from "../base/collections.ts";
import type { Route, Step } from "../codebase/routes/types.ts";
import type { CodeSymbol, Confidence, Graph, Reference, Relation, UseKind } from "../codebase/types.ts";
import type { Snapshot } from "../snapshot/types.ts";

/** Stands for an absent symbol or word. */
const NONE = -1;

type PackedStep = Omit<Step, "symbol"> & { symbol: number };

/** Each row is read back with the `take`s of `unpackGraph`, in the order that `packGraph` lists its cells. */
export interface PackedGraph extends Pick<Graph, "imports" | "env"> {
  words: string[];
  symbols: number[];
  /** For each symbol in turn its owner, its members and its ancestors. */
  kin: number[];
  calls: number[];
  uses: number[];
  unresolvedCalls: number[];
  relations: number[];
  routes: (Omit<Route, "handler" | "guards"> & { handler?: PackedStep; guards: PackedStep[] })[];
  facts: [string, NonNullable<ReturnType<Graph["facts"]["get"]>>][];
}

/** Drops all that `Graph` does not name. */
export function packGraph(graph: Graph): PackedGraph {
  const words: string[] = [];
  const word = memoize((text: string | undefined) => text === undefined ? NONE : words.push(text) - 1);
  const numbers = new Map(graph.symbols.map((symbol, index) => [symbol, index]));
  const symbol = (it: CodeSymbol | undefined) => it ? numbers.get(it)! : NONE;
  const group = (all: CodeSymbol[]) => [all.length, ...all.map(symbol)];
  const step = ({ name, cite, symbol: it }: Step) => ({ name, cite, symbol: symbol(it) });
  const reference = (it: Reference) => [word(it.path), it.line, symbol(it.from), symbol(it.to), word(it.confidence)];
  return {
    words,
    symbols: rowOf(graph.symbols, (it) => [
      word(it.path),
      word(it.qualifiedName),
      word(it.id.slice(`${it.path}::${it.qualifiedName}`.length)),
      word(it.name),
      word(it.kind),
      it.start,
      it.end,
      word(it.signature),
      word(it.doc),
      word(it.visibility),
      Number(it.isPublic),
      Number(it.isTest ?? false),
    ]),
    kin: rowOf(graph.symbols, (it) => [symbol(it.owner), ...group(it.members), ...group(it.ancestors)]),
    calls: rowOf(graph.calls, reference),
    uses: rowOf(graph.uses, (it) => [...reference(it), word(it.kind)]),
    unresolvedCalls: rowOf(graph.unresolvedCalls, (it) => [word(it.path), it.line, word(it.name)]),
    relations: rowOf(graph.relations, (it) => [word(it.kind), symbol(it.from), symbol(it.to)]),
    routes: graph.routes.map((it) => ({ ...it, handler: it.handler && step(it.handler), guards: it.guards.map(step) })),
    imports: graph.imports,
    env: graph.env.map(({ name, required, cite }) => ({ name, required, cite })),
    facts: [...graph.facts].map(([path, { injections, code }]) => [path, { injections, code: { doc: code?.doc } }]),
  };
}

/** The graph that was packed from the codebase of `snapshot`. */
export function unpackGraph(packed: PackedGraph, snapshot: Snapshot): Graph {
  const word = <Word extends string = string>(number: number) =>
    (number === NONE ? undefined : packed.words[number]) as Word;
  const symbols = itemsOf(packed.symbols, (take): CodeSymbol => {
    const path = word(take()), qualifiedName = word(take());
    return {
      path,
      qualifiedName,
      id: `${path}::${qualifiedName}${word(take())}`,
      name: word(take()),
      kind: word(take()),
      start: take(),
      end: take(),
      signature: word(take()),
      doc: word(take()),
      visibility: word(take()),
      isPublic: take() === 1,
      isTest: take() === 1,
      owner: undefined,
      members: [],
      ancestors: [],
    };
  });
  const symbol = (number: number) => number === NONE ? undefined : symbols[number];
  itemsOf(packed.kin, (take, index) => {
    const it = symbols[index];
    it.owner = symbol(take());
    for (let count = take(); count > 0; count--) it.members.push(symbols[take()]);
    for (let count = take(); count > 0; count--) it.ancestors.push(symbols[take()]);
  });

  const byPath = once(() => Map.groupBy(symbols, ({ path }) => path));
  const step = (it: PackedStep): Step => ({ ...it, symbol: symbol(it.symbol) });
  const reference = (take: () => number): Reference => (
    {
      path: word(take()),
      line: take(),
      from: symbol(take()),
      to: symbols[take()],
      confidence: word<Confidence>(take()),
    }
  );
  return {
    snapshot,
    symbols,
    symbolsIn: (path) => byPath().get(path) ?? [],
    calls: itemsOf(packed.calls, reference),
    uses: itemsOf(packed.uses, (take) => Object.assign(reference(take), { kind: word<UseKind>(take()) })),
    unresolvedCalls: itemsOf(
      packed.unresolvedCalls,
      (take) => ({ path: word(take()), line: take(), name: word(take()) }),
    ),
    relations: itemsOf(
      packed.relations,
      (take): Relation => ({ kind: word(take()), from: symbols[take()], to: symbols[take()] }),
    ),
    routes: packed.routes.map((it) => ({
      ...it,
      handler: it.handler && step(it.handler),
      guards: it.guards.map(step),
    })),
    imports: packed.imports,
    env: packed.env,
    facts: new Map(packed.facts),
  };
}

/** `flatMap`, which is several times slower. */
function rowOf<Item>(items: readonly Item[], cellsOf: (item: Item) => number[]): number[] {
  const row: number[] = [];
  for (const item of items) for (const cell of cellsOf(item)) row.push(cell);
  return row;
}

function itemsOf<Item>(row: readonly number[], read: (take: () => number, index: number) => Item): Item[] {
  const items: Item[] = [];
  let next = 0;
  const take = () => row[next++];
  while (next < row.length) items.push(read(take, items.length));
  return items;
}
