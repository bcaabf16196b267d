/** Traces what a package's users can reach, starting from its entry points. */

import { type Cite, citeLine } from "../../base/cite.ts";
import { sortedBy } from "../../base/order.ts";
import { isTypeKind, MODULE_VALUE, WHOLE_MODULE } from "../../languages/facts.ts";
import type { Entry, LinkRules, Namespace } from "../../languages/linking.ts";
import type { Snapshot } from "../../snapshot/types.ts";
import { citeSymbol, type EntryPoint, type PublicName } from "../types.ts";
import type { Evaluator } from "./evaluator.ts";
import { definitionBehind } from "./places.ts";
import type { LinkedSymbol, Unit } from "./units.ts";
import { instanceOf, type Value } from "./values.ts";

/** The entry points of the codebase. Marks each symbol that they reach as public. */
export function traceEntryPoints(families: LinkRules[], evaluator: Evaluator, snapshot: Snapshot): EntryPoint[] {
  const tracer = new Tracer(evaluator, snapshot);
  const shipped = families.flatMap((rules) => rules.entries()).filter(({ path, kind }) => {
    const { role, purpose, lines } = snapshot.files.get(path)!;
    const isProduct = (role === "source" || role === "generated") && purpose === undefined;
    return lines > 0 && (isProduct || (kind === "command" && purpose === "tooling"));
  });
  const entryPoints = shipped.map((entry) => tracer.trace(entry))
    .filter(({ kind, names }) => kind === "command" || names.length > 0);
  return sortedBy(entryPoints, ({ kind }) => kind, ({ name }) => name, ({ path }) => path);
}

class Tracer {
  readonly #published = new Set<Namespace>();

  constructor(private readonly evaluator: Evaluator, private readonly snapshot: Snapshot) {}

  trace({ namespace, start, ...entry }: Entry): EntryPoint {
    const unit = this.evaluator.names.units.get(entry.path);
    const symbol = unit?.symbols.find(({ qualifiedName }) => qualifiedName === start);
    return { ...entry, symbol, names: namespace ? this.#publish(namespace) : [] };
  }

  #publish(namespace: Namespace): PublicName[] {
    this.#published.add(namespace);
    const { declaration } = namespace;
    if (declaration) this.evaluator.names.units.get(declaration.path)!.symbols[declaration.index].isPublic = true;
    const names = sortedBy(namespace.offered?.() ?? this.#offeredNames(namespace, new Set()), ([name]) => name);
    return names.map(([name, cite]) => {
      const value = this.evaluator.names.inNamespace(namespace, name);
      this.#mark(value);
      const symbols = value?.is === "symbols" ? [...value.group] : [];
      return { name: name === MODULE_VALUE ? "default" : name, symbols, origin: originOf(value), cite };
    });
  }

  /** Each name that a namespace offers to users, with the place that says so. */
  #offeredNames(namespace: Namespace, seen: Set<Namespace>): Map<string, Cite> {
    const offered = new Map<string, Cite>();
    if (seen.has(namespace)) return offered;
    seen.add(namespace);
    const { names } = this.evaluator;
    for (const unit of names.unitsOf(namespace)) {
      const listsExports = unit.rules.offers === "exports" ||
        (unit.rules.offers === "names" && unit.facts.exports.length > 0);
      const takesWildcards = unit.rules.offers === "names" && !listsExports;
      for (const inner of names.namespacesOf(unit, takesWildcards ? "isWildcard" : "isReexport")) {
        for (const [name, cite] of this.#offeredNames(inner, seen)) if (name !== "default") offered.set(name, cite);
      }
      if (!listsExports) { for (const [name, cite] of this.#visibleNames(unit)) offered.set(name, cite); }
      for (const { name, line } of unit.facts.exports) offered.set(name, citeLine(unit.path, line));
    }
    return offered;
  }

  /** Without a list of exports: the public definitions, and in Python what is imported to be passed on. */
  *#visibleNames(unit: Unit): Generator<[string, Cite]> {
    const { names } = this.evaluator;
    for (const [name, { index, imported, line }] of unit.rules.offers === "names" ? names.importedBy(unit) : []) {
      const { typeOnly, isImplied } = unit.facts.imports[index];
      const isOwn = unit.resolutions[index].is === "namespace" && imported !== WHOLE_MODULE;
      if (isOwn && !typeOnly && !isImplied && !name.startsWith("_")) yield [name, citeLine(unit.path, line)];
    }
    for (const [name, [symbol]] of names.definedIn(unit)) {
      if (symbol.visibility === "public") yield [name, citeSymbol(symbol)];
    }
  }

  #mark(value: Value | undefined): void {
    if (value?.is === "symbols") value.group.forEach((symbol) => this.#markSymbol(symbol));
    else if (value?.is === "module" && !this.#published.has(value.namespace)) this.#publish(value.namespace);
  }

  /** A public type makes its members public, and those that it inherits. */
  #markSymbol(symbol: LinkedSymbol): void {
    if (symbol.isPublic) return;
    symbol.isPublic = true;
    definitionBehind(symbol, symbol.unit, this.evaluator.names.units).isPublic = true;
    const self = instanceOf(symbol);
    for (const type of isTypeKind(symbol.kind) ? this.evaluator.members.lineage(self) : [self]) {
      for (const member of type.is === "instance" ? type.of.members : []) {
        const isVisible = member.visibility === "public" || member.visibility === "protected";
        if (isVisible && !member.isTest && this.snapshot.files.get(member.path)!.role !== "test") {
          this.#markSymbol(member);
        }
      }
    }
  }
}

function originOf(value: Value | undefined): string | undefined {
  if (value?.is === "external") return value.name;
  return value?.is === "module" ? value.namespace.target : undefined;
}
