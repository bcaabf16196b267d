/**
 * Times `dist/plumb` on copies of repositories, beside CodeGraph where that is installed:
 *
 *     deno task bench REPO… [--runs N] [--plumb FILE] [--peer FILE]
 *
 * The two take turns, so that they meet the same load. Each figure is the median of the runs.
 */

import { cpSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { countBy } from "../lib/base/collections.ts";
import { messageOf } from "../lib/base/errors.ts";
import { sortedBy } from "../lib/base/order.ts";
import { Scratch } from "../tests/support/scratch.ts";
import { type Cost, measure, median, succeeds } from "./bench/measure.ts";
import { secondsToParse } from "./bench/parsing.ts";
import { runTool } from "./run_tool.ts";

/** Keeps the peer off the network, and from leaving a server behind. */
const PEER_VARIABLES = {
  DO_NOT_TRACK: "1",
  CODEGRAPH_TELEMETRY: "0",
  CODEGRAPH_NO_UPDATE_CHECK: "1",
  CODEGRAPH_NO_DOWNLOAD: "1",
  CODEGRAPH_NO_DAEMON: "1",
};

const STEPS = {
  cold: { title: "Cold", target: "≤ 0.5 ×" },
  unchanged: { title: "Rerun, nothing changed", target: "≤ 0.5 ×" },
  edited: { title: "Rerun after one edit", target: "≤ 0.5 ×" },
  callers: { title: "`callers`, cache present", target: "≤ 1 ×" },
  help: { title: "`--help`", target: "≤ 0.15 s" },
};

type Step = keyof typeof STEPS;

/** A program, and the arguments with which it maps the current folder for the first time, and again. */
interface Contender {
  name: string;
  program: string;
  map: string[];
  remap: string[];
}

interface Subject {
  id: string;
  name: string;
  path: string;
}

/** The most called definition whose name no other has. It is asked about, and its file is edited. */
async function subjectOf(plumb: string, repo: string): Promise<Subject> {
  using scratch = new Scratch();
  const graph = new TextDecoder().decode(await runTool(plumb, ["graph"], copy(repo, scratch)));
  const { symbols, calls } = JSON.parse(graph) as { symbols: Subject[]; calls: { to: string }[] };
  const namesakes = countBy(symbols, ({ name }) => name), callers = countBy(calls, ({ to }) => to);
  const [subject] = sortedBy(
    symbols.filter(({ name }) => namesakes.get(name) === 1),
    ({ id }) => -(callers.get(id) ?? 0),
  );
  if (!subject) throw new Error(`${repo} has no definition to ask about`);
  return subject;
}

/** A copy as it would be before either program had run. */
function copy(repo: string, scratch: Scratch): string {
  const root = scratch.path(basename(repo));
  const isInput = (path: string) => dirname(path) !== repo || !/(?:-dissection|\.codegraph)$/.test(path);
  cpSync(repo, root, { recursive: true, verbatimSymlinks: true, filter: isInput });
  return root;
}

async function round({ program, map, remap }: Contender, repo: string, subject: Subject): Promise<Record<Step, Cost>> {
  using scratch = new Scratch();
  const root = copy(repo, scratch);
  const run = (...args: string[]) => measure([program, ...args], root);
  const thrice = async (...args: string[]) => median([await run(...args), await run(...args), await run(...args)]);
  const cold = await run(...map);
  const unchanged = await thrice(...remap);
  const callers = await thrice("callers", subject.name);
  // A new first line moves every definition of the file.
  const file = join(root, subject.path);
  Deno.writeTextFileSync(file, `\n${Deno.readTextFileSync(file)}`);
  return { cold, unchanged, callers, edited: await run(...remap), help: await thrice("--help") };
}

async function bench(repo: string, contenders: Contender[], runs: number): Promise<string[]> {
  const subject = await subjectOf(contenders[0].program, repo);
  const rounds = contenders.map((): Record<Step, Cost>[] => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, contender] of contenders.entries()) rounds[index].push(await round(contender, repo, subject));
  }
  const costsOf = (step: Step) => rounds.map((own) => median(own.map((costs) => costs[step])));
  const ratio = ([own, peer]: (number | undefined)[]) => own && peer ? `${(own / peer).toFixed(2)} ×` : "";
  const times = Object.entries(STEPS).map(([step, { title, target }]) => {
    const costs = costsOf(step as Step);
    return [title, ...costs.map(timeOf), ratio(costs.map(({ seconds }) => seconds)), target];
  });
  const peaks = costsOf("cold").map(({ megabytes }) => megabytes);
  const cores = navigator.hardwareConcurrency, floor = await secondsToParse(repo) / cores;
  return [
    ...table([
      [basename(repo), ...contenders.map(({ name }) => name), "Ratio", "Target"],
      ...times,
      ["Peak memory", ...peaks.map((peak) => peak ? `${Math.round(peak)} MB` : "unknown"), ratio(peaks), "≤ 1 ×"],
    ]),
    "",
    `Parsing alone, shared among ${cores} cores: ${floor.toFixed(2)} s. Cold is ${
      ratio([costsOf("cold")[0].seconds, floor])
    } that.`,
    `Asked about ${subject.id}, and edited its file. Load over the last minute: ${Deno.loadavg()[0].toFixed(1)}.`,
    "",
  ];
}

function timeOf({ seconds, processorSeconds }: Cost): string {
  return `${seconds.toFixed(2)} s${processorSeconds === undefined ? "" : ` (CPU ${processorSeconds.toFixed(2)})`}`;
}

/** Rows as a Markdown table, of which the first is the head. */
function table([head, ...body]: string[][]): string[] {
  const widths = head.map((title, column) => Math.max(title.length, ...body.map((row) => row[column].length)));
  return [head, widths.map((width) => "-".repeat(width)), ...body]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`);
}

async function main(args: string[]): Promise<void> {
  const options = {
    runs: { type: "string", default: "3" },
    plumb: { type: "string" },
    peer: { type: "string" },
  } as const;
  const { values, positionals: repos } = parseArgs({ args, options, allowPositionals: true });
  if (repos.length === 0 || !/^[1-9]\d*$/.test(values.runs)) {
    throw new Error("Usage: deno task bench REPO… [--runs N] [--plumb FILE] [--peer FILE]");
  }
  const typed = (path: string) => resolve(Deno.env.get("INIT_CWD") ?? ".", path);
  const plumb = typed(values.plumb ?? join(dirname(import.meta.dirname!), "dist/plumb"));
  if (!await succeeds([plumb, "--version"])) throw new Error(`Cannot run ${plumb}: run "deno task build" first`);
  const contenders = [{ name: "plumb", program: plumb, map: ["dissect"], remap: ["dissect"] }];

  for (const [name, value] of Object.entries(PEER_VARIABLES)) Deno.env.set(name, value);
  const peer = values.peer ? typed(values.peer) : "codegraph";
  if (await succeeds([peer, "--version"])) {
    contenders.push({ name: "CodeGraph", program: peer, map: ["init", "-y", "."], remap: ["sync", "."] });
  } else if (values.peer) throw new Error(`Cannot run ${peer}`);
  for (const repo of repos.map((path) => Deno.realPathSync(typed(path)))) {
    console.log((await bench(repo, contenders, Number(values.runs))).join("\n"));
  }
}

try {
  await main(Deno.args);
} catch (error) {
  console.error(`error: ${messageOf(error)}`);
  Deno.exit(1);
}
