import { memoizeWeakly } from "../base/collections.ts";
import type { Statement, Topic } from "../facts/text/types.ts";
import type { Codebase } from "./codebase.ts";
import { ownPathTest } from "./stack/own.ts";

const byTopic = memoizeWeakly((codebase: Codebase) => {
  const isOwn = ownPathTest(codebase);
  const all = [...codebase.facts.values()].flatMap(({ text }) => text?.statements ?? []);
  return Map.groupBy(all.filter(({ topic, cite }) => topic === "marker" || isOwn(cite.path)), ({ topic }) => topic);
});

/** What the project's own files say on a topic, by path and line. Markers are those of tests too. */
export function statementsOn(codebase: Codebase, topic: Topic): Statement[] {
  return byTopic(codebase).get(topic) ?? [];
}
