/** The project's own definitions whose names speak of a topic. This says what they are called, not what they do. */

import { memoizeWeakly } from "../../base/collections.ts";
import { isProductCode } from "../../files/types.ts";
import { isCallableKind, isTypeKind } from "../../languages/facts.ts";
import type { CodeSymbol } from "../../link/graph.ts";
import type { Codebase } from "../codebase.ts";
import { PRACTICES, type Topic } from "./policy.ts";

const WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g;

const definitionsOf = memoizeWeakly(({ symbols, snapshot }: Codebase) =>
  symbols.filter(({ kind, isTest, path }) =>
    (isTypeKind(kind) || isCallableKind(kind)) && kind !== "constructor" && !isTest &&
    isProductCode(snapshot.files.get(path)!)
  )
);

/** Whether one of the topic's words is a word of `name`. */
export function speaksOf(topic: Topic, name: string): boolean {
  return name.match(WORD)?.some((word) => PRACTICES.words[topic]?.test(word.toLowerCase())) ?? false;
}

/** The types and functions of product code that are named for a topic, less the members of those. */
export function namedFor(topic: Topic, codebase: Codebase): CodeSymbol[] {
  const symbols = new Set(definitionsOf(codebase).filter(({ name }) => speaksOf(topic, name)));
  return [...symbols].filter(({ owner }) => !owner || !symbols.has(owner));
}
