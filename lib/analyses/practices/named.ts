/** The project's own definitions whose names speak of a topic. This says what they are called, not what they do. */

import { memoizeWeakly } from "../../base/collections.ts";
import { isCallableKind, isTypeKind } from "../../languages/facts.ts";
import type { CodeSymbol } from "../../link/graph.ts";
import type { Codebase } from "../codebase.ts";
import { productSymbols } from "../product.ts";
import { PRACTICES, type Topic } from "./policy.ts";

const WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g;

const definitionsOf = memoizeWeakly((codebase: Codebase) =>
  [...productSymbols(codebase)].filter(({ kind }) =>
    (isTypeKind(kind) || isCallableKind(kind)) && kind !== "constructor"
  )
);

/** The names of those definitions by the words in them, of which there are far fewer. */
const namesByWord = memoizeWeakly((codebase: Codebase) => {
  const names = new Map<string, string[]>();
  for (const name of new Set(definitionsOf(codebase).map(({ name }) => name))) {
    for (const word of name.match(WORD) ?? []) if (!names.get(word)?.push(name)) names.set(word, [name]);
  }
  return names;
});

function isWordOf(topic: Topic, word: string): boolean {
  return PRACTICES.words[topic]?.test(word.toLowerCase()) ?? false;
}

/** Whether one of the topic's words is a word of `name`. */
export function speaksOf(topic: Topic, name: string): boolean {
  return name.match(WORD)?.some((word) => isWordOf(topic, word)) ?? false;
}

/** The types and functions of product code that are named for a topic, less the members of those. */
export function namedFor(topic: Topic, codebase: Codebase): CodeSymbol[] {
  const named = new Set([...namesByWord(codebase)].flatMap(([word, names]) => isWordOf(topic, word) ? names : []));
  const symbols = new Set(definitionsOf(codebase).filter(({ name }) => named.has(name)));
  return [...symbols].filter(({ owner }) => !owner || !symbols.has(owner));
}
