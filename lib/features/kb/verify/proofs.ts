/**
 * The pages that passed their own checks in the last run. Those checks read only the page, the files that it cites and
 * the extensions in use, so while all of these are the same they would pass again. Links are checked every time.
 */

import { once } from "../../../base/collections.ts";
import { sha256 } from "../../../base/hash.ts";
import { sortedSet } from "../../../base/order.ts";
import { extensionOf, withoutExtension } from "../../../base/paths.ts";
import type { Snapshot } from "../../../files/types.ts";
import { parseDocument } from "../../../text/markdown/document.ts";
import type { Cache } from "../../../workspace/cache.ts";
import type { CheckedPage, PageCheck } from "./page.ts";
import type { Fault, Report } from "./types.ts";

const NAME = "proofs";

interface Proof extends Pick<PageCheck, "edges" | "links" | "cites" | "lastSection"> {
  cited: string[];
  /** Of the page's text and the cited files. */
  digest: string;
}

/** The proofs as one run sees them: what that neither asks for nor adds is dropped on saving. */
export class Proofs {
  readonly #key: string;
  readonly #stored: Map<string, Proof>;
  readonly #used = new Map<string, Proof>();

  constructor(private readonly cache: Cache, private readonly snapshot: Snapshot) {
    this.#key = JSON.stringify(sortedSet(snapshot.files.keys().map(extensionOf)));
    this.#stored = new Map(cache.recall<[string, Proof][]>(NAME, this.#key));
  }

  /** What `check` would find in the page, without calling it where that is known. */
  recallOr(path: string, text: string, check: () => CheckedPage): PageCheck {
    const proof = this.#used.get(path) ?? this.#stored.get(path);
    if (proof && proof.digest === this.#digest(text, proof.cited)) {
      this.#used.set(path, proof);
      const faults: Fault[] = [];
      const report: Report = (line, kind, message) => faults.push({ page: path, line, kind, message });
      const document = once(() => parseDocument(text));
      return { ...proof, path, id: withoutExtension(path), document, faults, report };
    }
    const page = check();
    if (page.faults.length > 0) return page;
    const cited = sortedSet(page.tokens.map(({ cite }) => cite!.path));
    this.#used.set(path, {
      edges: page.edges,
      links: page.links,
      cites: page.cites,
      lastSection: page.lastSection,
      cited,
      digest: this.#digest(text, cited),
    });
    return page;
  }

  save(): void {
    this.cache.keep(NAME, [...this.#used], this.#key);
  }

  #digest(text: string, cited: string[]): string {
    return sha256(JSON.stringify(cited.map((path) => this.snapshot.files.get(path)?.hash)) + text);
  }
}
