/** The `kb` source: the pages and notes of the knowledge base that cite or name the subject. */

import type { Codebase } from "../../../analyses/codebase.ts";
import { once } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import type { CodeSymbol } from "../../../link/graph.ts";
import { AGENTS_PATH, isNote, listFiles, readPages } from "../../kb/contents.ts";
import { defined, gathered, pathOf, symbolsOf } from "../local/leads.ts";
import { phraseMatcher, recordMatcher, symbolMatcher } from "../local/matchers.ts";
import { type Matcher, mentionsIn } from "../local/mentions.ts";
import type { Answer, Entity, Lead, Source } from "../types.ts";
import type { Shelf } from "./table.ts";

const TITLE = /^(?:title: *"?|# )([^"\n]{1,200})/m;

export class KbSource implements Source {
  readonly #pages = once(() => {
    const { folder } = this.shelf;
    const pages = sortedBy(readPages(folder, listFiles(folder)).pages, ([path]) => path);
    return pages.filter(([path]) => path !== AGENTS_PATH).map(([path, content]) => ({ path, content }));
  });

  constructor(private readonly codebase: Codebase, private readonly shelf: Shelf) {}

  /** Notes come first: they say what the code cannot. */
  ask(subject: Entity): Answer {
    return { leads: sortedBy(this.#leads(subject), ({ entity }) => entity.attrs?.note ? 0 : 1) };
  }

  #leads(subject: Entity): Lead[] {
    const { codebase } = this;
    if (subject.type === "concept") return this.#search(phraseMatcher(subject.name), "mentions", "medium");
    const path = pathOf(codebase, subject);
    if (path === undefined) return [];
    if (subject.type === "adr") return this.#search(recordMatcher(codebase, path), "mentions", "high");
    if (subject.type === "file") return this.#search(citeMatcher(path), "cites", "high");
    const [symbol] = symbolsOf(codebase, subject);
    const named = this.#search(symbolMatcher(codebase, symbol), "mentions", "medium");
    return [
      ...this.#search(citeMatcher(path, symbol), "cites", "high"),
      ...named.filter(({ entity }) => entity.attrs?.note),
    ];
  }

  #search(matcher: Matcher, kind: string, confidence: Lead["confidence"]): Lead[] {
    return gathered(
      this.#pages().flatMap((page) => {
        const cites = mentionsIn([page], matcher);
        const name = `${this.shelf.path}/${page.path}`;
        const attrs = defined({ summary: cites[0] && TITLE.exec(page.content)?.[1], note: isNote(page.path) });
        const entity: Entity = { type: "page", name, attrs };
        return cites.map((cite) => ({ entity, kind, isInbound: true, confidence, cite: { ...cite, path: name } }));
      }),
    );
  }
}

/** A cite of the file; with `symbol`, one that lies within that definition. */
function citeMatcher(path: string, symbol?: CodeSymbol): Matcher {
  const pattern = `(?<![\\w./-])${RegExp.escape(path)}#L(\\d+)(?:-L?(\\d+))?`;
  const ranges = new RegExp(pattern, "g");
  return {
    hint: new RegExp(pattern),
    test: (line) =>
      !symbol || line.matchAll(ranges).some(([, start, end = start]) => symbol.start <= +start && +end <= symbol.end),
  };
}
