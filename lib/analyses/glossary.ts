/** The project's own terms: what its documents define, and the types that its doc comments explain. */

import { distinctBy, memoizeWeakly, once } from "../base/collections.ts";
import { sortedBy } from "../base/order.ts";
import type { DefinedTerm } from "../facts/text/types.ts";
import { WITHHELD } from "../guard/shield.ts";
import { isTypeKind } from "../languages/facts.ts";
import type { CodeSymbol } from "../link/graph.ts";
import type { Codebase } from "./codebase.ts";
import { productSymbols } from "./product.ts";
import { prominenceInBulk } from "./prominence.ts";
import { ownPathTest } from "./stack/own.ts";

const FEWEST_WORDS = 3;
/** Words that a comment can add to a name without explaining it. */
const FILLER = new Set("a an the is are of for to this that type class struct interface represents defines".split(" "));
const NO_DEFINITION = /^(?:todo|fixme|deprecated|copyright|see|eslint|nolint|note:|#|@|https?:|\[WITHHELD)/i;

/** In a script without case or spaces each character counts as a word. */
const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}/gu;

function singular(word: string): string {
  return word.toLowerCase().replace(/(?<=..)s$/, "");
}

function singularsIn(text: string): string[] {
  return text.match(WORD)?.map(singular) ?? [];
}

/** The terms of glossaries, and those that running text defines and the code uses in its names. By term. */
export const documentedTerms: (codebase: Codebase) => readonly DefinedTerm[] = memoizeWeakly((codebase: Codebase) => {
  const isOwn = ownPathTest(codebase);
  const terms = [...codebase.facts].flatMap(([path, { text }]) => text?.terms && isOwn(path) ? text.terms : []);
  const vocabulary = once(() => {
    const names = new Set(productSymbols(codebase).values().map(({ name }) => name));
    return new Set(new Set([...names].join(" ").match(WORD)).values().map(singular));
  });
  const telling = terms.filter(({ term, meaning, isListed }) =>
    term !== WITHHELD && meaning !== WITHHELD && (isListed || singularsIn(term).every((word) => vocabulary().has(word)))
  );
  const best = distinctBy(sortedBy(telling, ({ isListed }) => isListed ? 0 : 1), ({ term }) => term.toLowerCase());
  return sortedBy(best, ({ term }) => term.toLowerCase());
});

/** The product's types whose comment says more than their name, the most prominent first. */
export const explainedTypes: (codebase: Codebase) => readonly CodeSymbol[] = memoizeWeakly((codebase: Codebase) => {
  const explains = ({ name, doc = "" }: CodeSymbol) => {
    const own = new Set(singularsIn(name));
    return !NO_DEFINITION.test(doc) &&
      singularsIn(doc).filter((it) => !own.has(it) && !FILLER.has(it)).length >= FEWEST_WORDS;
  };
  const types = [...productSymbols(codebase)].filter((it) => isTypeKind(it.kind) && it.doc && explains(it));
  const ranks = new Map(types.map((type) => [type, prominenceInBulk(codebase, type)]));
  return distinctBy(sortedBy(types, (type) => -ranks.get(type)!), ({ name, doc }) => `${name} ${doc}`);
});
