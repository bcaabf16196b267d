/** The project's own definitions whose names speak of a topic. This says what they are called, not what they do. */

import { memoizeWeakly } from "../../base/collections.ts";
import { isCallableKind, isTypeKind } from "../../languages/facts.ts";
import { isProductCode } from "../../snapshot/types.ts";
import type { Codebase, CodeSymbol } from "../types.ts";
import { PRACTICES, type Topic } from "./policy.ts";

const WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g;

const wordsOfDefinitions = memoizeWeakly(({ symbols, snapshot }: Codebase) =>
  symbols.filter(({ kind, isTest, path }) =>
    (isTypeKind(kind) || isCallableKind(kind)) && kind !== "constructor" && !isTest &&
    isProductCode(snapshot.files.get(path)!)
  ).map((symbol) => ({ symbol, words: symbol.name.match(WORD)?.map((word) => word.toLowerCase()) ?? [] }))
);

/** The types and functions of product code with one of the topic's words in their name, less the members of those. */
export function namedFor(topic: Topic, codebase: Codebase): CodeSymbol[] {
  const telling = PRACTICES.words[topic];
  if (!telling) return [];
  const named = wordsOfDefinitions(codebase).filter(({ words }) => words.some((word) => telling.test(word)));
  const symbols = new Set(named.map(({ symbol }) => symbol));
  return [...symbols].filter(({ owner }) => !owner || !symbols.has(owner));
}
