/** What a question names exactly: definitions, files, routes, variables, tables, frames and messages. */

import type { Codebase } from "../../../analyses/codebase.ts";
import { preferring } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import type { CodeSymbol } from "../../../link/graph.ts";
import { targetsMeantBy } from "../application_targets.ts";
import { remoteness } from "../lookup.ts";
import type { Target } from "../targets.ts";
import type { Affinity } from "./affinity.ts";
import { usesOfMessagesIn } from "./catalogues.ts";
import { type Claim, type Passage, passageAt, passageOf } from "./passage.ts";

const ROUTE = /(?:\b(?:GET|POST|PUT|PATCH|DELETE) +|(?<![^\s`"'(]))(?:https?:\/\/[^\s/]+)?\/[\w{:<][^\s`"',)]*/g;
const TOKEN = /[\w$@](?:[\w$./#@-]|::|->|:(?=\d))*[\w$](?:[?!](?=[`(]))?/g;
/** Spelled as no word of prose is. */
const CODE = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|_|\w(?:[./#]|::|->)\w/;
const TABLE = /\b(\w+)`? (?:table|column|command)\b|\b(?:table|column|relation) [`"']?([\w.]+)/g;
const FRAME_LINE = /(?:", line |\.\w+(?::|\(|:line | on line ))(\d+)/;
/** A question of no more words than this is a list of names, however they are spelled. */
const LONGEST_LIST = 3;
const MOST_NAMES = 30;
/** A name with more meanings than this says too little. */
const MOST_MEANINGS = 12;
const MEANINGS_SHOWN = 3;

type AffinityOf = (symbol: CodeSymbol) => Affinity;

export function anchorsOf(codebase: Codebase, question: string, affinityOf: AffinityOf): Passage[] {
  const lines = question.split("\n"), isFrame = (line: string) => FRAME_LINE.test(line);
  const frames = lines.filter(isFrame).flatMap((text) => {
    const line = Number(FRAME_LINE.exec(text)![1]);
    return targetsMeantBy(codebase, text).slice(0, 1).filter((it) => !it.isLineMissing)
      .map(({ symbols, files }) => passageAt(codebase, { path: (files[0] ?? symbols[0]).path, line }, FRAME));
  });
  const named = namesIn(lines.filter((line) => !isFrame(line)).join("\n")).flatMap((name) => {
    const meanings = meaningsOf(codebase, name, affinityOf);
    const weight = (frames.length > 0 ? BESIDE_FRAMES : 1) / Math.sqrt(meanings.length);
    return meanings.flatMap((target) => passagesOf(codebase, target, { weight, reason: "named" }, affinityOf));
  });
  const messages = usesOfMessagesIn(codebase, question).map((place) => passageAt(codebase, place, MESSAGE));
  return [...frames, ...messages, ...named];
}

const FRAME: Claim = { weight: 1, reason: "frame" };
const MESSAGE: Claim = { weight: 0.9, reason: "message" };
/** A trace quotes the source of its frames, whose names matter less than the frames do. */
const BESIDE_FRAMES = 0.5;

function namesIn(text: string): string[] {
  const routes = (text.match(ROUTE) ?? []).map((route) => route.replace(/[.:?]+$/, ""));
  const rest = text.replace(ROUTE, " "), tokens = [...rest.matchAll(TOKEN)];
  const isList = tokens.length <= LONGEST_LIST && routes.length === 0;
  const names = tokens.filter(({ 0: token, index }) =>
    isList || CODE.test(token) || rest[index - 1] === "`" || rest[index + token.length] === "("
  );
  const tables = Array.from(rest.matchAll(TABLE), ([, before, after]) => before ?? after);
  return [...new Set([...routes, ...names.map(([token]) => token), ...tables])].slice(0, MOST_NAMES);
}

/** Where a name has several, the rest of the question chooses among them. */
function meaningsOf(codebase: Codebase, name: string, affinityOf: AffinityOf): Target[] {
  const all = targetsMeantBy(codebase, name).filter(({ files }) => files.length <= 1);
  const own = preferring(all, ({ symbols: [first] }) => !first || remoteness(codebase, first.path) === 0);
  if (own.length > MOST_MEANINGS) return [];
  return sortedBy(own, ({ symbols: [first] }) => first ? -affinityOf(first).share : 0).slice(0, MEANINGS_SHOWN);
}

const MOST_PLACES = 6;

function passagesOf(codebase: Codebase, target: Target, claim: Claim, affinityOf: AffinityOf): Passage[] {
  const { routes, variable, symbols, files: [file] } = target;
  if (routes) {
    return routes.map(({ handler, cite }) => {
      const { path, start, end } = handler?.cite ?? cite;
      if (handler?.symbol) return passageOf(handler.symbol, claim);
      return { id: target.id, path, start, end, focus: [], ...claim };
    });
  }
  if (variable) {
    return variable.places.slice(0, MOST_PLACES).map((place) =>
      passageAt(codebase, place, { ...claim, weight: claim.weight / (1 + remoteness(codebase, place.path)) })
    );
  }
  if (!file) return symbols.map((symbol) => passageOf(symbol, claim));
  if (symbols.length === 0) return [{ id: file.path, path: file.path, start: 1, end: file.lines, focus: [], ...claim }];
  return sortedBy(symbols.filter(({ kind }) => kind !== "field"), (it) => -affinityOf(it).share).slice(0, MOST_PLACES)
    .map((symbol, rank) => passageOf(symbol, { ...claim, weight: claim.weight / Math.sqrt(rank + 1) }));
}
