/** The neighbours of a passage in the graph, each with the part of its weight that the edge passes on. */

import type { Codebase } from "../../../analyses/codebase.ts";
import { distinctBy } from "../../../base/collections.ts";
import { isCallableKind, isTypeKind } from "../../../languages/facts.ts";
import type { CodeSymbol, Reference } from "../../../link/graph.ts";
import { isInTestCode } from "../impact/steps.ts";
import { requestsTo } from "../requests.ts";
import { callsReaching, usesReaching } from "../sites.ts";
import { leadsOn, type Step, type Steps, type Stop } from "../trace/steps.ts";
import { methodsOf } from "./affinity.ts";
import { type Passage, passageAt, passageOf } from "./passage.ts";

/** What an edge passes on to a neighbour that has none of the question's words, and to one that has them all. */
const PULL = {
  member: [0.55, 0.9],
  request: [0.7, 0.95],
  used: [0.45, 0.9],
  user: [0.3, 0.7],
} as const;
/** A use within this many lines of one that the question points at is likely to be its cause. */
const NEAR = 3;
const WORTH_OF_NEARNESS = 0.6;
/** More users than this make a definition a utility, which explains little about any one of them. */
const FEW_USERS = 4;
const MOST_USERS = 40;

export function neighboursOf(
  codebase: Codebase,
  steps: Steps,
  passage: Passage,
  fitOf: (symbol: CodeSymbol) => number,
): Passage[] {
  const { definition, focus, reason } = passage;
  const weigh = ([least, most]: readonly [number, number], fit: number) =>
    passage.weight * (least + (most - least) * fit ** 2);
  const rarityOf = (users: number) => Math.min(1, (FEW_USERS / users) ** 0.3);

  const members = (definition && reason === "named" ? methodsOf(definition) : []).map((member, _, all) =>
    passageOf(member, { weight: weigh(PULL.member, fitOf(member)) * rarityOf(all.length / 2), reason: "member" })
  );
  const pointedAt = reason === "frame" || reason === "message" ? focus : [];
  const used = stepsFrom(steps, passage).flatMap(({ to: { symbol }, kind, line }) => {
    if (!symbol || (isTypeKind(symbol.kind) && methodsOf(symbol).length > 0) || symbol.kind === "column") return [];
    const isNear = pointedAt.some((it) => Math.abs(it - line) <= NEAR);
    const fit = Math.max(fitOf(symbol), isNear ? WORTH_OF_NEARNESS : 0);
    const weight = kind === "request"
      ? weigh(PULL.request, fit)
      : weigh(PULL.used, fit) * rarityOf(usersOf(codebase, symbol).length) * worthOf(symbol);
    return passageOf(symbol, { weight, reason: "used" });
  });
  const references = definition ? usersOf(codebase, definition) : [];
  const users = references.slice(0, MOST_USERS).map((reference) => {
    const weight = weigh(PULL.user, reference.from ? fitOf(reference.from) : 0) * rarityOf(references.length);
    return passageAt(codebase, reference, { weight, reason: "user" });
  });
  return distinctBy([...members, ...used, ...users], ({ id }) => id);
}

/** A field's declaration says less than a function's body or a constant's value does. */
function worthOf({ kind }: CodeSymbol): number {
  return isCallableKind(kind) || !(kind === "field" || isTypeKind(kind)) ? 1 : 0.7;
}

export function stopOf(steps: Steps, { id, definition, path, start, end }: Passage): Stop {
  return definition ? steps.ofSymbol(definition) : { id, lines: { path, start, end } };
}

/** A request leads on to the handler of its route. */
function stepsFrom(steps: Steps, passage: Passage): Step[] {
  return steps.from(stopOf(steps, passage)).filter(leadsOn).flatMap((step) =>
    step.to.route
      ? steps.from(step.to).filter(({ kind }) => kind === "handler").map(({ to }) => ({ ...step, to }))
      : step
  );
}

export type User = Pick<Reference, "path" | "line" | "from">;

/** The first reference or request from each other definition, outside tests. */
export function usersOf(codebase: Codebase, symbol: CodeSymbol): User[] {
  const all = [
    ...callsReaching(codebase, symbol),
    ...usesReaching(codebase, symbol).filter(({ kind }) => kind !== "import"),
    ...requestsTo(codebase, { id: symbol.id, symbols: [symbol], files: [] })
      .filter(({ confidence }) => confidence !== "possible"),
  ];
  return distinctBy(all, ({ from, path }) => from ?? path)
    .filter((it) => it.from !== symbol && !isInTestCode(codebase, it.from ?? it));
}
