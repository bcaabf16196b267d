/** The answer of `explore` as text. */

import { counted } from "../../../base/text.ts";
import type { ExploreAnswer } from "../answers.ts";
import { shellLineOf } from "../impact/render.ts";
import { placed } from "../render.ts";
import { nameOf } from "../trace/render.ts";

type Source = ExploreAnswer["sources"][number];

export function renderExplore(answer: ExploreAnswer): string[] {
  const { sources, connections, users, left_out } = answer;
  if (sources.length + left_out.total === 0) return ["No definition has these words. Try other words, or a name"];
  return [
    ...sources.flatMap((source) => [...sourceLines(source), ""]),
    ...section("Connections", connections.map(connectionLine)),
    ...section("Also used by", users.map(usersLine)),
    ...testLines(answer),
    ...closingLines(answer),
  ];
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`${title}:`, ...lines.map((line) => `  ${line}`)] : [];
}

function sourceLines({ id, kind, cite, reason, total, shown, parts }: Source): string[] {
  return [
    `${kind === "lines" ? cite : placed(id, cite)} [${reason}${shown < total ? `; ${shown} of ${total} lines` : ""}]`,
    ...parts.flatMap(({ start, lines }, index) => [
      ...index > 0 ? ["…"] : [],
      ...lines.map((line, offset) => `${start + offset}\t${line}`.trimEnd()),
    ]),
  ];
}

/** A default export goes by its file's name. */
function shortNameOf(id: string): string {
  return id.includes("::") ? nameOf(id).replace(/^.*\/(.*)::default$/, "$1") : id;
}

function connectionLine({ from, hops }: ExploreAnswer["connections"][number]): string {
  const names = hops.map(({ kind, id, sink, confidence }) => {
    const how = [...kind === "call" || kind === "handler" ? [] : [kind], ...confidence === "high" ? [] : [confidence]];
    return `${sink ? `${sink.sort} ${sink.name}` : shortNameOf(id)}${how.length > 0 ? ` (${how.join(", ")})` : ""}`;
  });
  return `${[shortNameOf(from), ...names].join(" → ")} at ${hops[0].cite}`;
}

function usersLine({ id, total, items }: ExploreAnswer["users"][number]): string {
  const rest = total > items.length ? [`${total - items.length} more ("callers")`] : [];
  return `${shortNameOf(id)}: ${[...items.map((it) => placed(it.id, it.cite)), ...rest].join(", ")}`;
}

function testLines({ test_runs }: ExploreAnswer): string[] {
  return section(
    'Nearest tests ("impact" lists all)',
    test_runs.map((run) => `${shellLineOf(run) ?? run.paths.join(" ")}${run.possible ? " # possible" : ""}`),
  );
}

function closingLines({ sources, left_out: { total, items } }: ExploreAnswer): string[] {
  const cut = sources.filter((it) => it.shown < it.total).length;
  const missing = [
    ...cut > 0 ? [`the rest of ${counted(cut, "definition")}`] : [],
    ...total > 0 ? [counted(total, "lesser definition")] : [],
  ];
  if (missing.length === 0) return [];
  return [
    `Left out: ${missing.join(", and ")}. Raise --budget, or "show" one with --lines.`,
    ...items.map(({ id }) => `  ${id}`),
  ];
}
