/** The answer of `impact` as text. */

import { posixWord } from "../../../base/shell.ts";
import { counted } from "../../../base/text.ts";
import type { ImpactAnswer, Uncertainty } from "../answers.ts";
import { listing, placed } from "../render.ts";

const REASONS: Record<Uncertainty, string> = {
  unsettled: "by name",
  text: "named in text",
  outside: "through outside code",
};

export function renderImpact(answer: ImpactAnswer): string[] {
  if (answer.test_runs) return scriptOf(answer.test_runs, answer);
  const { changed, symbols, routes, tests, pages, possible_symbols, possible_routes } = answer;
  if (changed.total === 0) return ["Nothing has changed"];
  const [first] = changed.items;
  const routeLine = ({ method, path, distance }: typeof routes.items[number]) => `${distance} ${method} ${path}`;
  const tierOf = ({ possible }: { possible?: Uncertainty }) => possible ? [`[possible, ${REASONS[possible]}]`] : [];
  return [
    ...first.status ? listing("Changed", changed, ({ id, status }) => `${status} ${id}`) : [`Impact of ${first.id}`],
    ...listing(
      "Symbols, by distance",
      symbols,
      ({ id, distance, cite, confidence }) =>
        `${distance} ${placed(id, cite)}${confidence === "high" ? "" : ` [${confidence}]`}`,
    ),
    ...listing(
      "Possible symbols",
      possible_symbols,
      ({ id, distance, cite, possible }) => `${distance} ${placed(id, cite)} [${REASONS[possible]}]`,
    ),
    ...listing("Routes", routes, routeLine),
    ...listing("Possible routes", possible_routes, routeLine),
    ...listing("Tests, likeliest first", tests, (it) => [it.distance, it.path, ...it.names, ...tierOf(it)].join(" ")),
    ...tests.total > tests.items.length ? ["  --tests prints the commands that run them all"] : [],
    // A rerun brings a generated page up to date. Only a note needs its author.
    ...pages.items.some(({ note }) => note) ? listing("Pages", pages, (it) => `${it.distance} ${it.id}.md`) : [],
    ...caveatOf(answer),
  ];
}

/** What the lists' silence does and does not mean. */
function caveatOf(answer: ImpactAnswer): string[] {
  const { symbols, routes, tests, possible_symbols, possible_routes, mentions, unread } = answer;
  if (answer.cut_by_depth) return ["More lies beyond this --depth"];
  if (tests.total > 0) return [];
  if (routes.total + possible_routes.total > 0) {
    return ["No test refers to it, or requests its routes by a URL that plumb could work out"];
  }
  if (symbols.total + possible_symbols.total > 0) return ["No way to a test was found"];
  if (mentions) return [`It reaches nothing, but is named on ${counted(mentions, "line")}; "callers" lists them`];
  if (unread) return [`Nothing that was read refers to it; "callers" lists ${counted(unread, "unread path")}`];
  return ["Nothing else in the codebase refers to it"];
}

/** Every line is a command or a comment, so that a shell can run them all from the root of the codebase. */
function scriptOf(runs: NonNullable<ImpactAnswer["test_runs"]>, answer: ImpactAnswer): string[] {
  const lines = runs.flatMap((run) => {
    const { paths, possible } = run, command = shellLineOf(run);
    const title = `# ${counted(paths.length, possible ? "possible test file" : "test file")}`;
    if (!command) return [`${title} of no known runner`, ...paths.map((path) => `#   ${JSON.stringify(path)}`)];
    return [title, command];
  });
  const remarks = answer.changed.total === 0 ? ["Nothing has changed"] : caveatOf(answer);
  return [...lines, ...remarks.map((remark) => `# ${remark}`)];
}

/** The command of a run, as it is given from the root of the codebase. */
export function shellLineOf({ command, folder }: NonNullable<ImpactAnswer["test_runs"]>[number]): string | undefined {
  return command === undefined || folder === "." ? command : `(cd ${posixWord(`./${folder}`)} && ${command})`;
}
