/** Traces what a package's users can reach, starting from its entry points. */

import { type Cite, citeLine } from "../base/cite.ts";
import { sortedBy } from "../base/order.ts";
import { DEFAULT_EXPORT, isTypeKind, MODULE_VALUE, WHOLE_MODULE } from "../languages/facts.ts";
import type { DeclaredEntryPoint, Family, Namespace } from "../languages/linking.ts";
import { definitionBehind } from "../link/declarations.ts";
import type { Evaluator } from "../link/evaluator.ts";
import { citeSymbol } from "../link/graph.ts";
import type { OutlineIndex } from "../link/outline_index.ts";
import { ANY } from "../link/reads.ts";
import type { LinkedSymbol, Unit } from "../link/units.ts";
import { instanceOf, type Value } from "../link/values.ts";
import type { Analysis } from "./analysis.ts";
import type { PublicName } from "./codebase.ts";
import { type PublicApi, publicApiName, type TracedEntry } from "./results.ts";

/** The entry points of one family. Any edit can move what they cite, so their reads are not told apart. */
export function publicApiOf(family: Family): Analysis<PublicApi> {
  return {
    name: publicApiName(family.name),
    traits: [],
    inputs: ({ catalog }) => catalog.packages.map(({ manifest, entries }) => [manifest, entries]),
    run({ evaluator, index, snapshot }) {
      index.reads.add(ANY.content, family.name);
      return index.unrecorded(() => {
        const tracer = new ApiTracer(evaluator);
        const shipped = index.rulesOf(family).entries().filter(({ path, kind }) => {
          const { role, purpose, lines } = snapshot.files.get(path)!;
          const isProduct = (role === "source" || role === "generated") && purpose === undefined;
          return lines > 0 && (isProduct || (kind === "command" && purpose === "tooling"));
        });
        const entries = shipped.map((entry) => tracer.trace(entry))
          .filter(({ kind, names }) => kind === "command" || names.length > 0);
        return { entries, reached: [...tracer.reached].map(({ id }) => id) };
      });
    },
  };
}

class ApiTracer {
  readonly reached = new Set<LinkedSymbol>();
  /** The namespaces that are reached, and of those the ones whose names are still to be followed. */
  readonly #published = new Set<Namespace>();
  readonly #pending: Namespace[] = [];
  /** The types whose members are reached. */
  readonly #opened = new Set<LinkedSymbol>();
  readonly #index: OutlineIndex;

  constructor(private readonly evaluator: Evaluator) {
    this.#index = evaluator.index;
  }

  trace({ namespace, start, package: pkg, ...entry }: DeclaredEntryPoint): TracedEntry {
    const unit = start === undefined ? undefined : this.#index.units.get(entry.path);
    const symbol = unit?.symbolsAsDefined.find(({ qualifiedName }) => qualifiedName === start);
    const names = namespace ? this.#publish(namespace) : [];
    for (let inner; (inner = this.#pending.pop());) this.#publish(inner);
    return { ...entry, package: pkg && this.#index.source.catalog().packages.indexOf(pkg), symbol, names };
  }

  #publish(namespace: Namespace): PublicName[] {
    this.#published.add(namespace);
    const { declaration } = namespace;
    if (declaration) this.reached.add(this.#index.units.get(declaration.path)!.symbolAt(declaration.index));
    const names = sortedBy(namespace.offered?.() ?? this.#offeredNames(namespace), ([name]) => name);
    return names.map(([name, cite]) => {
      const value = this.evaluator.names.inNamespace(namespace, name);
      this.#mark(value);
      const symbols = value?.is === "symbols" ? [...value.group] : [];
      return { name: name === MODULE_VALUE ? DEFAULT_EXPORT : name, symbols, origin: originOf(value), cite };
    });
  }

  /** Each name that a namespace offers to users, with the place that says so. A file's own hide those it passes on. */
  #offeredNames(outermost: Namespace): Map<string, Cite> {
    const offered = new Map<string, Cite>();
    const seen = new Set<Namespace>();
    const pending: (Namespace | { unit: Unit; isPassedOn: boolean })[] = [outermost];
    for (let next; (next = pending.pop());) {
      if ("unit" in next) {
        for (const [name, cite] of this.#ownNames(next.unit)) {
          if (name !== DEFAULT_EXPORT || !next.isPassedOn) offered.set(name, cite);
        }
      } else if (!seen.has(next)) {
        seen.add(next);
        for (const unit of this.#index.unitsIn(next).toReversed()) {
          const how = unit.rules.offers === "names" && !listsExports(unit) ? "isWildcard" : "isReexport";
          pending.push(
            { unit, isPassedOn: next !== outermost },
            ...this.evaluator.names.namespacesOf(unit, how).reverse(),
          );
        }
      }
    }
    return offered;
  }

  *#ownNames(unit: Unit): Generator<[string, Cite]> {
    if (!listsExports(unit)) yield* this.#visibleNames(unit);
    for (const { name, line } of unit.facts.exports) yield [name, citeLine(unit.path, line)];
  }

  /** Without a list of exports: the public definitions, and in Python what is imported to be passed on. */
  *#visibleNames(unit: Unit): Generator<[string, Cite]> {
    for (const [name, { index, imported, line }] of unit.rules.offers === "names" ? unit.bindings : []) {
      const { typeOnly, isImplied } = unit.facts.imports[index];
      const isOwn = unit.resolutions[index].is === "namespace" && imported !== WHOLE_MODULE;
      if (isOwn && !typeOnly && !isImplied && !name.startsWith("_")) yield [name, citeLine(unit.path, line)];
    }
    for (const [name, [symbol]] of unit.topLevel) {
      if (symbol.visibility === "public") yield [name, citeSymbol(symbol)];
    }
  }

  #mark(value: Value | undefined): void {
    if (value?.is === "symbols") value.group.forEach((symbol) => this.#markSymbol(symbol));
    else if (value?.is === "module" && !this.#published.has(value.namespace)) {
      this.#published.add(value.namespace);
      this.#pending.push(value.namespace);
    }
  }

  /** A public type makes its members public, and those that it inherits. */
  #markSymbol(symbol: LinkedSymbol): void {
    if (this.reached.has(symbol)) return;
    this.reached.add(symbol).add(definitionBehind(symbol, symbol.unit));
    const self = instanceOf(symbol);
    for (const type of isTypeKind(symbol.kind) ? this.evaluator.members.lineage(self) : [self]) {
      if (type.is !== "instance" || this.#opened.has(type.of)) continue;
      this.#opened.add(type.of);
      for (const member of type.of.members) {
        const isVisible = member.visibility === "public" || member.visibility === "protected";
        if (isVisible && !member.isTest && this.#index.source.snapshot.files.get(member.path)!.role !== "test") {
          this.#markSymbol(member);
        }
      }
    }
  }
}

function listsExports({ rules, facts }: Unit): boolean {
  return rules.offers === "exports" || (rules.offers === "names" && facts.exports.length > 0);
}

function originOf(value: Value | undefined): string | undefined {
  if (value?.is === "external") return value.name;
  return value?.is === "module" ? value.namespace.target : undefined;
}
