/** What the lines of a file show of authentication, going by the names, strings and numbers in them. */

import { memoizeRecent } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import { childrenOf, type Expr, lastName } from "../../languages/expr.ts";
import type { CodeFacts } from "../../languages/facts.ts";
import { leniencyOf } from "../routes/leniency.ts";
import { SPEAKS_OF } from "./vocabulary.ts";

type Spoken = keyof typeof SPEAKS_OF.marks;

export interface Mark {
  /** A `refusal` turns a stranger away. A `guard` is the name of one, and a `leniency` relaxes one. */
  is: Spoken | "refusal" | "guard" | "leniency";
  line: number;
}

/** How many lines a refusal may stand below the test that it answers. */
const NEAR = 2;
/** Longer strings are messages, which may speak of anything. */
const LONGEST_TEXT = 40;

const meaningsOf = memoizeRecent((name: string): Mark["is"][] => [
  ...Object.entries(SPEAKS_OF.marks).flatMap(([is, speaks]) => speaks(name) ? is as Spoken : []),
  ...SPEAKS_OF.guards(name) ? ["guard" as const] : [],
  ...SPEAKS_OF.permitsAll(name) ? ["leniency" as const] : [],
], 20_000);

function marksOf(expr: Expr, line: number | undefined): Mark[] {
  const at = "line" in expr ? expr.line : line;
  const isShort = (expr.is === "text" || expr.is === "literal") && expr.value.length <= LONGEST_TEXT;
  const spelt = isShort ? expr.value : lastName(expr);
  const own = spelt && at ? meaningsOf(spelt).map((is) => ({ is, line: at })) : [];
  return [...own, ...childrenOf(expr).flatMap((child) => marksOf(child, at))];
}

/** The marks of a file, by line. */
export function marksIn(
  { calls, mentions, throws = [], locals, functions, definitions, operations = [] }: CodeFacts,
): Mark[] {
  const spoken = [
    ...calls.flatMap(({ callee, args, named = [], start }) =>
      [callee, ...args, ...named.map(([, value]) => value)].flatMap((expr) => marksOf(expr, start))
    ),
    ...throws.flatMap(({ value, start }) => marksOf(value, start)),
    ...functions.flatMap(({ results, end }) => results.flatMap((result) => marksOf(result, end))),
    ...[
      ...mentions.map(({ value }) => value),
      ...locals.flatMap(({ values }) => values),
      ...definitions.flatMap(({ bases = [] }) => bases.map(({ type }) => type)),
    ].flatMap((expr) => marksOf(expr, undefined)),
  ];
  const linesOf = (wanted: Mark["is"]) => spoken.filter(({ is }) => is === wanted).map(({ line }) => line);
  const [signIns, forbiddens] = [linesOf("signIn"), linesOf("forbidden")];
  const toSignIn = linesOf("redirect").filter((line) => signIns.includes(line));
  // A 403 may as well be for those who are logged in, so it counts only where the test is known to be negated.
  const tested = operations.filter(({ operator, operand, line }) =>
    SPEAKS_OF.marks.loggedIn(lastName(operand) ?? "") &&
    (operator === "assert" || (operator === "not" && forbiddens.some((it) => line <= it && it <= line + NEAR)))
  );
  const refusals = [...linesOf("unauthorized"), ...toSignIn, ...tested.map(({ line }) => line)];
  return sortedBy([
    ...spoken,
    ...refusals.map((line): Mark => ({ is: "refusal", line })),
    ...calls.filter((call) => leniencyOf(call)).map(({ start }): Mark => ({ is: "leniency", line: start })),
  ], ({ line }) => line);
}
