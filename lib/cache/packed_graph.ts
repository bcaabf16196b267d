/**
 * A graph as bytes. Symbols and words become numbers, and each list is a section of its own, which is read only when a
 * question needs it. `unpackGraph` takes the cells of an item in the order in which `packGraph` lists them.
 */

import { memoize, once } from "../base/collections.ts";
import { NaturalReader, NaturalWriter } from "../base/naturals.ts";
import { fromJsonBytes, joinSections, splitSections, toJsonBytes } from "../base/sections.ts";
import type { Route, Step } from "../codebase/routes/types.ts";
import type { CodeSymbol, Graph, ImportEdge, Reference, Relation, UseKind } from "../codebase/types.ts";
import type { Snapshot } from "../snapshot/types.ts";

/** Stands for an absent symbol or word; the others count from 1. */
const NONE = 0;
/** Words are stored in groups, so that no string as long as all of them is ever made. */
const WORDS_PER_SECTION = 4096;

type PackedStep = Omit<Step, "symbol"> & { symbol: number };
type PackedRoute = Omit<Route, "handler" | "guards"> & { handler?: PackedStep; guards: PackedStep[] };
type GraphFacts = NonNullable<ReturnType<Graph["facts"]["get"]>>;
type Take = () => number;

/** Drops all that `Graph` does not name. */
export function packGraph(graph: Graph): Uint8Array {
  const words: string[] = [];
  const word = memoize((text: string | undefined) => text === undefined ? NONE : words.push(text));
  /** Signatures and docs seldom repeat, so looking for them would not pay. */
  const prose = (text: string | undefined) => text === undefined ? NONE : words.push(text);
  const numbers = new Map<CodeSymbol | undefined, number>();
  for (const symbol of graph.symbols) numbers.set(symbol, numbers.size + 1);
  const symbol = (it: CodeSymbol | undefined) => numbers.get(it) ?? NONE;
  const group = (all: CodeSymbol[]) => [all.length, ...all.map(symbol)];
  const step = ({ name, cite, symbol: it }: Step) => ({ name, cite, symbol: symbol(it) });
  const reference = (it: Reference) => [word(it.path), it.line, symbol(it.from), symbol(it.to), word(it.confidence)];
  const sections = [
    packItems(graph.symbols, (it) => [
      word(it.path),
      word(it.qualifiedName),
      word(it.id.slice(`${it.path}::`.length + it.qualifiedName.length)),
      word(it.name),
      word(it.kind),
      it.start,
      it.end,
      prose(it.signature),
      prose(it.doc),
      word(it.visibility),
      Number(it.isPublic),
      Number(it.isTest ?? false),
    ]),
    packItems(graph.symbols, (it) => [symbol(it.owner), ...group(it.members), ...group(it.ancestors)]),
    packItems(graph.calls, reference),
    packItems(graph.uses, (it) => [...reference(it), word(it.kind)]),
    packItems(graph.unresolvedCalls, (it) => [word(it.path), it.line, word(it.name)]),
    packItems(graph.relations, (it) => [word(it.kind), symbol(it.from), symbol(it.to)]),
    packItems(graph.imports, (it) => [word(it.from), word(it.to), it.line, +it.typeOnly, +it.deferred, +!!it.isTest]),
    toJsonBytes(
      graph.routes.map((it) => ({ ...it, handler: it.handler && step(it.handler), guards: it.guards.map(step) })),
    ),
    toJsonBytes(graph.env.map(({ name, required, cite }) => ({ name, required, cite }))),
    toJsonBytes(
      [...graph.facts].map(([path, { injections, code }]) => [path, { injections, code: { doc: code?.doc } }]),
    ),
  ];
  for (let at = 0; at < words.length; at += WORDS_PER_SECTION) {
    sections.push(toJsonBytes(words.slice(at, at + WORDS_PER_SECTION)));
  }
  return joinSections(sections);
}

/** The graph that was packed from the codebase of `snapshot`. */
export function unpackGraph(bytes: Uint8Array, snapshot: Snapshot): Graph {
  const [definitions, kin, calls, uses, unresolvedCalls, relations, imports, routes, env, facts, ...wordGroups] =
    splitSections(bytes);
  const words = ([undefined] as (string | undefined)[]).concat(...wordGroups.map(fromJsonBytes<string[]>));
  const word = <Word extends string = string>(number: number) => words[number] as Word;
  const symbols = unpackItems(definitions, (take): CodeSymbol => {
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
  const symbol = (number: number) => number === NONE ? undefined : symbols[number - 1];
  unpackItems(kin, (take, index) => {
    const it = symbols[index];
    it.owner = symbol(take());
    for (let count = take(); count > 0; count--) it.members.push(symbol(take())!);
    for (let count = take(); count > 0; count--) it.ancestors.push(symbol(take())!);
  });

  const byPath = once(() => Map.groupBy(symbols, ({ path }) => path));
  const step = (it: PackedStep): Step => ({ ...it, symbol: symbol(it.symbol) });
  const reference = (take: Take): Reference => (
    { path: word(take()), line: take(), from: symbol(take()), to: symbol(take())!, confidence: word(take()) }
  );
  const relation = (take: Take): Relation => ({ kind: word(take()), from: symbol(take())!, to: symbol(take())! });
  const importEdge = (take: Take): ImportEdge => ({
    from: word(take()),
    to: word(take()),
    line: take(),
    typeOnly: take() === 1,
    deferred: take() === 1,
    ...take() === 1 && { isTest: true },
  });
  const route = (it: PackedRoute) => ({ ...it, handler: it.handler && step(it.handler), guards: it.guards.map(step) });
  return withLazy({ snapshot, symbols, symbolsIn: (path: string) => byPath().get(path) ?? [] }, {
    calls: () => unpackItems(calls, reference),
    uses: () => unpackItems(uses, (take) => Object.assign(reference(take), { kind: word<UseKind>(take()) })),
    unresolvedCalls: () =>
      unpackItems(unresolvedCalls, (take) => ({ path: word(take()), line: take(), name: word(take()) })),
    relations: () => unpackItems(relations, relation),
    imports: () => unpackItems(imports, importEdge),
    routes: () => fromJsonBytes<PackedRoute[]>(routes).map(route),
    env: () => fromJsonBytes<Graph["env"]>(env),
    facts: () => new Map(fromJsonBytes<[string, GraphFacts][]>(facts)),
  });
}

function packItems<Item>(items: readonly Item[], cellsOf: (item: Item) => number[]): Uint8Array {
  const writer = new NaturalWriter();
  for (const item of items) for (const cell of cellsOf(item)) writer.write(cell);
  return writer.bytes;
}

function unpackItems<Item>(section: Uint8Array, read: (take: Take, index: number) => Item): Item[] {
  const reader = new NaturalReader(section), items: Item[] = [];
  const take = () => reader.read();
  while (!reader.isDone) items.push(read(take, items.length));
  return items;
}

/** `object` with further properties, each made when it is first read. */
function withLazy<Ready, Lazy>(object: Ready, makers: { [Key in keyof Lazy]: () => Lazy[Key] }): Ready & Lazy {
  for (const [key, make] of Object.entries<() => unknown>(makers)) {
    Object.defineProperty(object, key, { get: once(make), enumerable: true });
  }
  return object as Ready & Lazy;
}
