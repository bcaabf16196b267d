/** The questions that following a cite asks of the code. */

import { type Cite, overlaps, type Span } from "../../../base/cite.ts";
import { memoize, once } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { extensionOf } from "../../../base/paths.ts";
import { maskSecrets } from "../../../guard/secrets.ts";
import type { CodeSymbol, Graph } from "../../../link/graph.ts";
import type { Mark } from "./anchors.ts";
import { type Fingerprint, Listing } from "./listing.ts";

/** Finds definitions by name, and lines by fingerprint. */
export class CodeIndex {
  readonly #byName = once(() => Map.groupBy(this.codebase.symbols, ({ name }) => name));
  readonly #byQualifiedName = once(() => Map.groupBy(this.codebase.symbols, ({ qualifiedName }) => qualifiedName));
  readonly #byExtension = once(() => Map.groupBy(this.codebase.facts.keys(), extensionOf));
  readonly #listing = memoize((path: string) => {
    const text = this.codebase.snapshot.text(path) ?? "";
    const isClean = this.codebase.facts.get(path)?.secrets.length === 0;
    return new Listing(isClean ? text : maskSecrets(text, path).text);
  });

  constructor(private readonly codebase: Graph) {}

  hasFile(path: string): boolean {
    return this.codebase.snapshot.files.has(path);
  }

  /** The definitions with just this qualified name. */
  qualified(name: string | undefined): CodeSymbol[] {
    return name === undefined ? [] : this.#byQualifiedName().get(name) ?? [];
  }

  /** The definitions that the symbol of a cite may mean: `open`, `Box.open`, `Box::open` or `open()`. */
  named(symbol: string | undefined): CodeSymbol[] {
    const parts = symbol?.replace(/\(\)$/, "").split(/\.|::/) ?? [];
    const all = this.#byName().get(parts.at(-1)!) ?? [];
    const owned = all.filter(({ qualifiedName }) => `.${qualifiedName}`.endsWith(`.${parts.join(".")}`));
    return owned.length > 0 ? owned : all;
  }

  /** The definition that a cite belongs to: the nearest of those that it names and touches, else the one around it. */
  definitionOf(cite: Cite): CodeSymbol | undefined {
    const named = this.named(cite.symbol).filter((symbol) => symbol.path === cite.path && overlaps(symbol, cite));
    // An anchor names the outer function, so it holds when a local one is renamed.
    const around = () => this.codebase.symbolsIn(cite.path).filter((it) => !it.isLocal && contains(it, cite));
    const candidates = named.length > 0 ? named : around();
    return sortedBy(candidates, ({ start, end }) => Math.abs(start - cite.start) + Math.abs(end - cite.end))[0];
  }

  /** What a cite that lies within its file points at now. */
  markOf(cite: Cite): Mark {
    const code = this.#listing(cite.path).fingerprint(cite);
    const definition = this.definitionOf(cite);
    const outline = definition ? this.outlineOf(definition) : {};
    const isWhole = definition && cite.end >= definition.end &&
      (cite.start <= definition.start || this.named(cite.symbol).includes(definition));
    const all = this.matches(cite, code, outline.within);
    const own = all.filter((place) => this.isAtHome(place, cite, outline)).length;
    return {
      ...outline,
      code,
      whole: isWhole ? outline.whole : undefined,
      twins: Math.max(0, own - 1) || undefined,
      copies: all.length - own || undefined,
    };
  }

  /** The mark of a whole definition, without its code. */
  outlineOf({ qualifiedName, kind, path, start, end }: CodeSymbol): Mark {
    const namesakes = this.qualified(qualifiedName).filter((other) => other.path !== path).length;
    return { within: qualifiedName, kind, whole: end - start + 1, namesakes: namesakes || undefined };
  }

  /** The places with this code: in files of the cited kind, and in those that define `within`. */
  matches(cite: Cite, code: Fingerprint, within: string | undefined): Cite[] {
    const paths = new Set([
      ...this.hasFile(cite.path) ? [cite.path] : [],
      ...this.#byExtension().get(extensionOf(cite.path)) ?? [],
      ...this.qualified(within).map(({ path }) => path),
    ]);
    return [...paths].flatMap((path) => this.#listing(path).find(code).map((span) => ({ ...cite, path, ...span })));
  }

  /** Whether a place is in the cited file, and in the definition that the cite belonged to. */
  isAtHome(place: Cite, cite: Cite, { within }: Mark): boolean {
    return place.path === cite.path && (within === undefined || this.definitionOf(place)?.qualifiedName === within);
  }

  hasSurroundings(place: Cite, { around }: Fingerprint): boolean {
    return this.#listing(place.path).around(place) === around;
  }
}

/** Whether all of `inner` lies in `outer`. */
export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}
