/**
 * Times the answers of `plumb mcp` through the SDK's client:
 *
 *     deno run -A scripts/bench_mcp.ts REPO dist/plumb
 *
 * The questions are about definitions spread evenly over REPO, each asked once of each tool. It works on a
 * copy, because it also times the answer after an edit. Processor time and memory are read from `/proc`, on Linux.
 */

import { cpSync } from "node:fs";
import { join } from "node:path";
import { sortedBy } from "../lib/base/order.ts";
import { connect } from "../tests/support/mcp.ts";
import { Scratch } from "../tests/support/scratch.ts";
import { runTool } from "./run_tool.ts";

interface Sample {
  id: string;
  path: string;
  name: string;
  signature: string;
}

const SAMPLES = 50;
const EDITS = 3;
const MILLISECONDS_PER_TICK = 10;

const QUESTIONS: Record<string, (symbol: Sample) => Record<string, unknown>> = {
  find: ({ name }) => ({ query: name }),
  show: ({ id }) => ({ target: id }),
  callers: ({ id }) => ({ target: id }),
  callees: ({ id }) => ({ target: id }),
  impact: ({ id }) => ({ target: id }),
  locate: ({ signature }) => ({ task: signature }),
};

async function samplesOf(plumb: string[], root: string): Promise<Sample[]> {
  const graph = await runTool(plumb[0], [...plumb.slice(1), "graph", root], ".");
  const { symbols } = JSON.parse(new TextDecoder().decode(graph)) as { symbols: Sample[] };
  const count = Math.min(SAMPLES, symbols.length);
  return Array.from({ length: count }, (_, i) => symbols[Math.floor(i * symbols.length / count)]);
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function spread(times: number[]): string {
  const sorted = sortedBy(times, (time) => time);
  const at = (share: number) => sorted[Math.floor(share * sorted.length)].toFixed(1);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, of ${times.length}`;
}

/** User and system time of all threads, in milliseconds. */
function processorTime(pid: number): number {
  const fields = Deno.readTextFileSync(`/proc/${pid}/stat`).split(") ").at(-1)!.split(" ");
  return (Number(fields[11]) + Number(fields[12])) * MILLISECONDS_PER_TICK;
}

function memoryOf(pid: number): string {
  const kilobytes = Number(/VmRSS:\s*(\d+)/.exec(Deno.readTextFileSync(`/proc/${pid}/status`))![1]);
  return `${Math.round(kilobytes / 1024)} MB`;
}

async function bench(repo: string, plumb: string[]): Promise<void> {
  using scratch = new Scratch();
  const root = scratch.path("repo");
  cpSync(repo, root, { recursive: true, verbatimSymlinks: true });
  const samples = await samplesOf(plumb, root);

  const start = performance.now();
  await using server = await connect(".", [...plumb, "mcp", root]);
  console.log(`connected and listed the tools: ${Math.round(performance.now() - start)} ms`);
  const { pid } = server;
  await server.ask("overview");
  console.log(`first answer: ${Math.round(performance.now() - start)} ms, processor ${processorTime(pid)} ms`);

  const all: number[] = [];
  const before = processorTime(pid);
  for (const [tool, question] of Object.entries(QUESTIONS)) {
    const times: number[] = [];
    for (const sample of samples) times.push(await timed(() => server.ask(tool, question(sample))));
    console.log(`${tool}: ${spread(times)}`);
    all.push(...times);
  }
  console.log(`all: ${spread(all)}; mean processor time ${((processorTime(pid) - before) / all.length).toFixed(1)} ms`);
  console.log(`memory: ${memoryOf(pid)}`);

  for (const [change, text] of [["saving a file unchanged", ""], ["an edit", "\n"]]) {
    const times: number[] = [];
    const before = processorTime(pid);
    for (const { id, path } of samples.slice(-EDITS)) {
      Deno.writeTextFileSync(join(root, path), Deno.readTextFileSync(join(root, path)) + text);
      times.push(await timed(() => server.ask("show", { target: id })));
    }
    const processor = Math.round((processorTime(pid) - before) / times.length);
    console.log(`after ${change}: ${spread(times)}; mean processor time ${processor} ms; memory ${memoryOf(pid)}`);
  }
  console.log(`load over the last minute: ${Deno.loadavg()[0].toFixed(1)} on ${navigator.hardwareConcurrency} cores`);
}

const [repo, ...plumb] = Deno.args;
if (plumb.length === 0) {
  console.error("usage: bench_mcp.ts REPO PLUMB...");
  Deno.exit(2);
}
await bench(repo, plumb);
