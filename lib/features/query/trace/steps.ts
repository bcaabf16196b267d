/** The graph as `trace` walks it: forwards, from what runs to what that calls, renders, requests or touches. */

import type { Codebase } from "../../../analyses/codebase.ts";
import type { Request } from "../../../analyses/requests/requests.ts";
import { parseUrl } from "../../../analyses/requests/url.ts";
import type { Route } from "../../../analyses/routes/types.ts";
import { SPACE } from "../../../analyses/wiring/spaces.ts";
import type { Cite } from "../../../base/cite.ts";
import { distinctBy, memoize, once } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { isCallableKind, isTypeKind } from "../../../languages/facts.ts";
import { citeSymbol, type CodeSymbol, type Confidence, type Reference } from "../../../link/graph.ts";
import { dispatchedTo } from "../dispatch.ts";
import { implementationsOf, isEmittedToParent, remoteness } from "../lookup.ts";

/** Somewhere that a trail can be. */
export interface Stop {
  id: string;
  symbol?: CodeSymbol;
  route?: Route;
  /** The lines whose references lead on from here, where no symbol stands for them. */
  lines?: Cite;
  /** A table, an outside service or a queue. */
  sink?: Sink;
}

export interface Sink {
  sort: "table" | "service" | "queue";
  name: string;
}

export interface Step {
  kind: string;
  to: Stop;
  path: string;
  line: number;
  confidence: Confidence;
  /** How much less it says than a plain call, which costs 1. */
  cost: number;
  /** It is an event of a component, which only the parent that rendered it hears. */
  isToParent?: boolean;
  /** It is a link, a form or a redirect, so it is the browser that may go on. */
  isLink?: boolean;
  /** It leads from the product into a test, as to a fake that overrides a method. */
  isDetour: boolean;
}

/** By kind. A type or an import runs nothing, so it can only end a trail. */
const COSTS: Readonly<Record<string, number>> = {
  guard: 2,
  dispatch: 2,
  decorator: 3,
  injection: 2,
  value: 2,
  read: 3,
  write: 3,
};
const RUNS_NOTHING: ReadonlySet<string> = new Set(["type", "import"]);
const DOUBT_COST = 0.5;
/** Links join every page of a site to every other. */
const LINK_COST = 5;
/** A trail through a test says how the test works, and not how the product does. */
const DETOUR_COST = 10;

export class Steps {
  constructor(private readonly codebase: Codebase) {}

  readonly #tables = once(() =>
    new Map(this.codebase.models.flatMap(({ symbol, table, name }) => symbol ? [[symbol, table ?? name] as const] : []))
  );

  readonly ofSymbol = memoize((symbol: CodeSymbol): Stop => ({ id: symbol.id, symbol }));
  readonly ofRoute = memoize((route: Route): Stop => ({ id: `${route.method} ${route.path}`, route }));

  /** A table is one stop when its rows are read or written, and its class another when that is called. */
  readonly #ofTable = memoize((symbol: CodeSymbol): Stop | undefined => {
    const named = this.codebase.namesOf(symbol).find(({ space }) => space === SPACE.table)?.name;
    const name = named ?? this.#tables().get(symbol) ?? (symbol.kind === "table" ? symbol.name : undefined);
    return name === undefined ? undefined : { id: symbol.id, symbol, sink: { sort: "table", name } };
  });

  readonly #ofService = memoize((host: string): Stop => ({ id: host, sink: { sort: "service", name: host } }));

  readonly #ofJob = memoize((symbol: CodeSymbol): Stop => (
    { id: symbol.id, symbol, sink: { sort: "queue", name: symbol.qualifiedName } }
  ));

  /** The cheapest step to each stop that can follow, by line. */
  readonly from = memoize((stop: Stop): Step[] => {
    if (stop.sink && stop.sink.sort !== "queue") return [];
    const steps = stop.route ? this.#intoRoute(stop.route) : this.#outOf(stop);
    const cheapest = distinctBy(
      sortedBy(steps, ({ cost }) => cost, ({ kind }) => kind === "write" ? 0 : 1),
      ({ to }) => to,
    );
    return sortedBy(cheapest.filter(({ to }) => to !== stop), ({ line }) => line);
  });

  /** Whether a place in a file belongs to a stop. */
  holds({ symbol, lines }: Stop, { path, line, from }: Pick<Reference, "path" | "line" | "from">): boolean {
    if (lines) return path === lines.path && lines.start <= line && line <= lines.end;
    return from !== undefined && from === symbol;
  }

  #intoRoute({ handler, guards, cite }: Route): Step[] {
    return [...handler ? [handler] : [], ...guards].flatMap((it) => {
      const isInline = !it.symbol && it.cite.end > it.cite.start;
      if (!it.symbol && !isInline && it !== handler) return [];
      const to = it.symbol ? this.ofSymbol(it.symbol) : { id: `${it.cite.path}::${it.name}`, lines: it.cite };
      return this.#step(it === handler ? "handler" : "guard", to, {
        path: cite.path,
        line: cite.start,
        confidence: "high",
      });
    });
  }

  #outOf(stop: Stop): Step[] {
    const { callsIn, usesIn } = this.codebase, { path } = stop.lines ?? citeSymbol(stop.symbol!);
    const isOwn = (place: Pick<Reference, "path" | "line" | "from">) => this.holds(stop, place);
    return [
      ...callsIn(path).filter(isOwn).flatMap((call) => this.#ofReference("call", call)),
      ...usesIn(path).filter((use) => isOwn(use) && use.kind !== "request").flatMap((use) =>
        this.#ofReference(use.kind, use)
      ),
      ...this.#requestsIn().get(path)?.filter(isOwn).flatMap((it) => this.#ofRequest(it)) ?? [],
      ...this.#servicesIn().get(path)?.filter(isOwn).map((it) => this.#step("request", this.#ofService(it.host), it)) ??
        [],
    ];
  }

  #ofRequest({ route, path, line, confidence, isLink }: Request): Step[] {
    if (confidence === "possible") return [];
    const step = this.#step("request", this.ofRoute(route), { path, line, confidence });
    return [isLink ? { ...step, isLink, cost: step.cost + LINK_COST } : step];
  }

  readonly #requestsIn = once(() => Map.groupBy(this.codebase.requests, ({ path }) => path));

  readonly #servicesIn = once(() => {
    const requests = this.codebase.namedUsesIn(SPACE.url).flatMap((use) => {
      const { host } = parseUrl(use.name);
      return host === undefined ? [] : { ...use, host };
    });
    return Map.groupBy(requests, ({ path }) => path);
  });

  #ofReference(kind: string, reference: Reference): Step[] {
    const { to } = reference;
    const table = kind === "read" || kind === "write" ? this.#ofTable(to) : undefined;
    if (table) return [{ ...this.#step(kind, table, reference), cost: 1 }];
    if (kind === "enqueue") return [this.#step(kind, this.#ofJob(to), reference)];
    if (kind === "emit" && isEmittedToParent(this.codebase, reference)) {
      return [{ ...this.#step(kind, this.ofSymbol(to), reference), isToParent: true }];
    }
    const runs = kind === "call" && isTypeKind(to.kind) ? to.members.filter((it) => it.kind === "constructor") : [];
    return [
      ...[to, ...runs].map((symbol) => this.#step(kind, this.ofSymbol(symbol), reference)),
      ...this.#overridesReachedBy(reference).map((symbol) =>
        this.#step("dispatch", this.ofSymbol(symbol), { ...reference, confidence: "medium" })
      ),
    ];
  }

  #overridesReachedBy(reference: Reference): CodeSymbol[] {
    if (!isCallableKind(reference.to.kind) && reference.to.kind !== "property" && reference.to.kind !== "field") {
      return [];
    }
    return implementationsOf(this.codebase, reference.to).slice(1).filter((override) =>
      dispatchedTo(this.codebase, override, (base) => base === reference.to ? [reference] : []).length > 0
    );
  }

  #step(kind: string, to: Stop, { path, line, confidence }: Pick<Reference, "path" | "line" | "confidence">): Step {
    const isDetour = to.symbol !== undefined &&
      remoteness(this.codebase, to.symbol.path) > remoteness(this.codebase, path) &&
      this.codebase.snapshot.files.get(to.symbol.path)!.role === "test";
    const cost = (COSTS[kind] ?? 1) + (confidence === "high" ? 0 : DOUBT_COST) + (isDetour ? DETOUR_COST : 0);
    return { kind, to, path, line, confidence, cost, isDetour };
  }
}

/** Whether a trail can go on after this step. */
export function leadsOn({ kind }: Step): boolean {
  return !RUNS_NOTHING.has(kind);
}
