/** A trace as text, a hop a line. */

import { counted } from "../../../base/text.ts";
import type { Hop, TraceAnswer } from "../answers.ts";

type Path = TraceAnswer["paths"]["items"][number];

export function renderTrace(answer: TraceAnswer): string[] {
  const { from, to, paths: { total, items } } = answer;
  if (total === 0) return deadEnd(answer);
  if (to !== undefined) {
    return items.flatMap(({ hops }, index) => [
      `${index === 0 ? `From ${from} to ${to}` : "Another way"}, in ${counted(hops.length - 1, "hop")}:`,
      ...hops[0].id === from ? [] : [`  ${hops[0].cite} ${nameOf(hops[0].id)}`],
      ...hops.slice(1).map((hop) => `  ${hopLine(hop)}`),
    ]);
  }
  const sinks = Map.groupBy(
    items,
    ({ hops, end }) => end!.sort === "table" ? `${hops.at(-1)!.kind}s` : VERBS[end!.sort],
  );
  return [
    `${from} ${[...sinks].map(([verb, all]) => `${verb} ${all.map(({ end }) => end!.name).join(", ")}`).join("; ")}`,
    ...tree(items, items.some(({ hops }) => hops[0].id !== from) ? 0 : 1, "  "),
    ...total > items.length ? [`  … ${total - items.length} more (raise --limit)`] : [],
  ];
}

const VERBS = { service: "requests", queue: "enqueues" };

/** Paths that start alike share their lines. The indent grows only where they part. */
function tree(paths: readonly Path[], depth: number, indent: string): string[] {
  const going = paths.filter(({ hops }) => hops.length > depth);
  const branches = [...Map.groupBy(going, ({ hops }) => `${hops[depth].id} ${hops[depth].cite}`).values()];
  return branches.flatMap((branch) => {
    const [marker, inner] = branches.length > 1 ? ["- ", `${indent}  `] : ["", indent];
    return [indent + marker + hopLine(branch[0].hops[depth]), ...tree(branch, depth + 1, inner)];
  });
}

function hopLine({ kind, id, cite, source, confidence }: Hop): string {
  if (kind === "start") return `${cite} ${nameOf(id)}`;
  return `${cite} ${kind}${confidence === "high" ? "" : ` (${confidence})`} → ${nameOf(id)} | ${source}`;
}

/** The next hop's cite gives the file. */
export function nameOf(id: string): string {
  const name = id.slice(id.indexOf("::") + "::".length);
  return id.includes("::") && name !== "default" ? name : id;
}

function deadEnd({ from, to, reached = 0, ends, reverse }: TraceAnswer): string[] {
  const missed = to === undefined ? "no table, outside service or queue that plumb knows" : `not ${to}`;
  return [
    `${from} reaches ${counted(reached, "definition")}, and ${missed}.`,
    ...reverse ? [`There is a path the other way, from ${to}.`] : [],
    ...ends.total === 0
      ? [
        "No call on the way is unresolved. A function that is handed over is followed from where it is named, not from where it is run.",
      ]
      : [
        `The trail ends at ${
          counted(ends.total, "call or request", "calls and requests")
        } that plumb could not follow:`,
        ...ends.items.map(({ cite, source }) => `  ${cite} | ${source}`),
        ...ends.total > ends.items.length ? [`  … ${ends.total - ends.items.length} more (raise --limit)`] : [],
      ],
  ];
}
