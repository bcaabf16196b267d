/**
 * The generated pages that passed their own checks in the last run. Those checks read only the page, the files that it
 * cites and the extensions in use, so while all of these are the same they would pass again. Where they are not, the
 * same still holds of each record: one edit moves a few lines in a page of thousands. Links are checked every time.
 */

import { memoize, once } from "../../../base/collections.ts";
import { sha256 } from "../../../base/hash.ts";
import { sortedSet } from "../../../base/order.ts";
import { extensionOf, withoutExtension } from "../../../base/paths.ts";
import { fromJsonBytes, joinSections, splitSections, toJsonBytes } from "../../../base/sections.ts";
import type { Snapshot } from "../../../files/types.ts";
import { parseDocument } from "../../../text/markdown/document.ts";
import type { Cache } from "../../../workspace/cache.ts";
import type { CheckedPage, PageCheck, ProvenRecords } from "./page.ts";
import type { Fault, Report } from "./types.ts";

const TABLE = "proofs";

type Findings = Pick<PageCheck, "edges" | "links" | "cites" | "lastSection">;

interface Proof extends Findings {
  /** Of the page's text and the extensions in use. */
  digest: string;
  cited: [path: string, hash: string][];
}

/** The line of each record, and for each of its cites the file's position in `cited`. */
type RecordProofs = [lines: string[], cites: number[][]];

/** The proofs as one run sees them: what that neither asks for nor adds is dropped on saving. */
export class Proofs {
  /** The paths of the pages that could not be recalled, and how many of their cites were held against the code. */
  readonly checked = { pages: [] as string[], cites: 0 };
  readonly #extensions: string;
  readonly #stored: ReadonlyMap<string, Uint8Array>;
  readonly #used = new Map<string, Uint8Array>();

  constructor(private readonly cache: Cache, private readonly snapshot: Snapshot) {
    this.#extensions = JSON.stringify(sortedSet(snapshot.files.keys().map(extensionOf)));
    this.#stored = cache.recallRows(TABLE);
  }

  /** What `check` would find in the page, without calling it where that is known. */
  recallOr(path: string, text: string, check: (proven: ProvenRecords) => CheckedPage): PageCheck {
    const digest = sha256(text + this.#extensions);
    const row = this.#stored.get(path);
    const [head, records] = row ? splitSections(row) : [];
    const proof = head && fromJsonBytes<Proof>(head);
    const unchanged = proof?.cited.map(([path, hash]) => this.#hashOf(path) === hash ? path : undefined);
    if (row && proof.digest === digest && !unchanged.includes(undefined)) {
      this.#used.set(path, row);
      return recalled(path, text, proof);
    }
    const page = check(row ? stillProven(fromJsonBytes(records), unchanged) : new Map());
    this.checked.pages.push(path);
    this.checked.cites += page.tokens.length;
    if (page.faults.length > 0) return page;
    this.#used.set(path, this.#rowOf(page, digest));
    // Its parsed document and its tokens take many times the memory of its text.
    return recalled(path, text, page);
  }

  save(): void {
    this.cache.keepRows(TABLE, this.#used);
  }

  #rowOf({ edges, links, cites, lastSection, tokens, records }: CheckedPage, digest: string): Uint8Array {
    const cited: Proof["cited"] = [];
    const positionOf = memoize((path: string) => cited.push([path, this.#hashOf(path)!]) - 1);
    for (const { cite } of tokens) positionOf(cite!.path);
    const proven: RecordProofs = [records.map(([line]) => line), records.map(([, paths]) => paths.map(positionOf))];
    const proof: Proof = { edges, links, cites, lastSection, cited, digest };
    return joinSections([toJsonBytes(proof), toJsonBytes(proven)]);
  }

  #hashOf(path: string): string | undefined {
    return this.snapshot.files.get(path)?.hash;
  }
}

function recalled(path: string, text: string, { edges, links, cites, lastSection }: Findings): PageCheck {
  const faults: Fault[] = [];
  const report: Report = (line, kind, message) => faults.push({ page: path, line, kind, message });
  const document = once(() => parseDocument(text));
  return { path, id: withoutExtension(path), edges, links, cites, lastSection, document, faults, report };
}

/** The records that cite only files that are `unchanged`. */
function stillProven([lines, cites]: RecordProofs, unchanged: readonly (string | undefined)[]): ProvenRecords {
  const proven = new Map<string, string[]>();
  lines.forEach((line, index) => {
    const paths = cites[index].map((position) => unchanged[position]);
    if (paths.every((path) => path !== undefined)) proven.set(line, paths);
  });
  return proven;
}
