/** How much of a question one definition speaks of. */

import { memoize, sumBy } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { withoutExtension } from "../../../base/paths.ts";
import { isCallableKind, isTypeKind } from "../../../languages/facts.ts";
import type { CodeSymbol } from "../../../link/graph.ts";
import type { Corpus } from "../locate/corpus.ts";
import { termKey } from "../locate/document.ts";
import type { Query } from "../locate/scoring.ts";
import { isWholeTerm, termsOf } from "../locate/terms.ts";
import { synonymsOf } from "./wording.ts";

export interface Affinity {
  /** From 0 to 1. */
  share: number;
  /** The lines that have the question's terms, the most telling first. */
  lines: number[];
}

/** What a term counts for, by where a definition has it. */
const WORTH = { name: 1, synonym: 0.8, context: 0.7, doc: 0.6, body: 0.55 };
/** A longer body has many words by chance. */
const USUAL_LINES = 30;
/** How much of the share depends on the name having no words but the question's. */
const WORTH_OF_PLAIN_NAME = 0.25;

export function affinityTo(corpus: Corpus, asked: Query): (symbol: CodeSymbol) => Affinity {
  const terms = [...asked].flatMap(([term, share]) => {
    const key = termKey("text", term);
    return corpus.holders(key).size > 0 ? { term, key, worth: share * corpus.rarity(key) } : [];
  });
  const total = sumBy(terms, ({ worth }) => worth) || 1;
  const linesIn = memoize((path: string) => terms.map(({ key }) => new Set(corpus.documentAt(path)?.linesWith(key))));

  return memoize((symbol) => {
    const { name, qualifiedName, path, doc = "", start, end } = symbol;
    const [inName, inContext, inDoc] = [name, `${qualifiedName} ${withoutExtension(path)}`, doc].map(termsOf);
    const methods = methodsOf(symbol), worthOfLines = new Map<number, number>();
    const isOwn = (line: number) =>
      start <= line && line <= end && !methods.some((it) => it.start <= line && line <= it.end);
    const inBody = WORTH.body * Math.min(1, (USUAL_LINES / (end - start + 1)) ** 0.3);
    const matched = sumBy(terms.entries(), ([index, { term, worth }]) => {
      const lines = [...linesIn(path)[index]].filter(isOwn);
      for (const line of lines) {
        worthOfLines.set(line, (worthOfLines.get(line) ?? 0) + worth / Math.sqrt(lines.length));
      }
      return worth * Math.max(
        inName.includes(term) ? WORTH.name : 0,
        synonymsOf(term).some((it) => inName.includes(it)) ? WORTH.synonym : 0,
        inContext.includes(term) ? WORTH.context : 0,
        inDoc.includes(term) ? WORTH.doc : 0,
        lines.length > 0 ? inBody : 0,
      );
    });
    const words = inName.filter((term) => !isWholeTerm(term));
    const strangeness = words.filter((word) => ![word, ...synonymsOf(word)].some((it) => asked.has(it))).length /
      (words.length || 1);
    return {
      share: matched / total * (1 - WORTH_OF_PLAIN_NAME * strangeness),
      lines: sortedBy(worthOfLines.keys(), (line) => -worthOfLines.get(line)!, (line) => line),
    };
  });
}

/** The members of a type that are passages of their own, so that their lines are not the type's. */
export function methodsOf({ kind, members, path }: CodeSymbol): CodeSymbol[] {
  if (kind === "interface" || (!isTypeKind(kind) && kind !== "namespace")) return [];
  return members.filter((it) =>
    it.path === path && (isCallableKind(it.kind) || isTypeKind(it.kind) || it.kind === "property") && it.end > it.start
  );
}
