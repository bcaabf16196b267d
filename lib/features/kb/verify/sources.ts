/** Holds cites and snippets against the code. It reads the snapshot alone, so no cite can lead outside the codebase. */

import type { Cite } from "../../../base/cite.ts";
import { memoize } from "../../../base/collections.ts";
import { isWithin } from "../../../base/paths.ts";
import { counted, dedented, linesOf, lineStarts } from "../../../base/text.ts";
import { EXCLUDED_BY_CONFIG } from "../../../files/config/types.ts";
import { storedSpelling } from "../../../files/spelling.ts";
import type { Snapshot } from "../../../files/types.ts";
import { redact } from "../../../guard/shield.ts";

const LONGEST_SNIPPET = 10;
const WORD_CHARACTER = /[\p{L}\p{N}_]/u;
/** A name that is not written in the code: an anonymous default export, or one that a guard replaced. */
const UNWRITTEN_NAME = /^default$|\[(?:REDACTED|WITHHELD)\]/;

/** The cited side of a verification. Each method returns what is wrong, or undefined. */
export class Sources {
  /** A string for each line would take more room than the text does. */
  readonly #texts = memoize((path: string) => {
    const text = this.snapshot.text(path) ?? "";
    return { text, starts: Int32Array.from(lineStarts(text)) };
  });

  constructor(private readonly snapshot: Snapshot) {}

  /** The cite with its path in the Unicode form that the file has. */
  respelt(cite: Cite): Cite {
    return { ...cite, path: storedSpelling(this.snapshot, cite.path) };
  }

  citeProblem(cite: Cite): string | undefined {
    const { path, start, end, symbol } = cite;
    const file = this.snapshot.files.get(path);
    if (!file) return this.#whyMissing(path);
    if (file.role === "binary") return "the file is binary";
    if (start < 1 || start > end) return "the range must run upwards from line 1";
    if (end > Math.max(file.lines, 1)) return `the file has ${counted(file.lines, "line")}`;
    if (symbol && !UNWRITTEN_NAME.test(symbol) && !mentions(this.#cited(cite), symbol)) {
      return `${JSON.stringify(symbol)} is not in those lines`;
    }
  }

  /** A snippet is a run of the cited lines. It may lose their common indentation, and must lose their secrets. */
  snippetProblem(cite: Cite, snippet: readonly string[]): string | undefined {
    if (snippet.length > LONGEST_SNIPPET) {
      return `The snippet has ${snippet.length} lines; the cap is ${LONGEST_SNIPPET}`;
    }
    const cited = linesOf(this.#cited(cite));
    if (holdsRun(cited, snippet) || holdsRun(redact(cited.join("\n")).split("\n"), snippet)) return undefined;
    return "The snippet is not a copy of the cited lines";
  }

  #cited({ path, start, end }: Cite): string {
    const { text, starts } = this.#texts(path);
    return text.slice(starts[start - 1] ?? text.length, starts[end]);
  }

  #whyMissing(path: string): string {
    if (/^(?:\/|[A-Za-z]:[\\/])|\\|(?:^|\/)\.\.?\//.test(path)) {
      return "the path must be relative to the codebase, with forward slashes and no . or ..";
    }
    const { skippedFiles, excludedFolders, config } = this.snapshot;
    if (config?.excluded.includes(path)) return `the file is not analysed (${EXCLUDED_BY_CONFIG})`;
    const cause = [...skippedFiles, ...excludedFolders].find((problem) => isWithin(problem.path, path));
    return cause ? `the file is not analysed (${cause.reason})` : "no such file in the codebase";
  }
}

/** Whether the name, or the last part of a qualified name, stands in the lines as a whole word. */
function mentions(lines: string, symbol: string): boolean {
  return hasWord(lines, symbol) || hasWord(lines, symbol.replace(/\(\)$/, "").split(/\.|::/).at(-1) || symbol);
}

function hasWord(text: string, word: string): boolean {
  const joins = (left = "", right = "") => WORD_CHARACTER.test(left) && WORD_CHARACTER.test(right);
  for (let at = text.indexOf(word); at !== -1; at = text.indexOf(word, at + 1)) {
    if (!joins(text[at - 1], word[0]) && !joins(word.at(-1), text[at + word.length])) return true;
  }
  return false;
}

function holdsRun(lines: readonly string[], run: readonly string[]): boolean {
  const wanted = bare(run);
  return lines.some((_, start) => bare(lines.slice(start, start + run.length)) === wanted);
}

function bare(lines: readonly string[]): string {
  return dedented(lines).join("\n").replace(/^\n+|\n+$/g, "");
}
