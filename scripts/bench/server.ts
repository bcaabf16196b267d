/** One `plumb mcp` through many questions and edits. Memory and descriptors are read from `/proc`, on Linux. */

import { basename } from "node:path";
import { sortedBy } from "../../lib/base/order.ts";
import { connect, FOR_PROGRAMS } from "../../tests/support/mcp.ts";
import { Scratch } from "../../tests/support/scratch.ts";
import { apply, copy, removeOutput } from "./copy.ts";
import { type Subject, subjectsIn } from "./edits.ts";
import { type Cost, timed } from "./measure.ts";
import { memoryOf, table, timeOf } from "./table.ts";

const SUBJECTS = 50;
const ROWS_OF_EDITS = 10;

const QUESTIONS: Record<string, (symbol: Subject["symbol"]) => Record<string, unknown>> = {
  find: ({ name }) => ({ query: name }),
  show: ({ id }) => ({ target: id }),
  callers: ({ id }) => ({ target: id }),
  callees: ({ id }) => ({ target: id }),
  impact: ({ id }) => ({ target: id }),
  locate: ({ signature }) => ({ task: signature }),
};

/** Asks each tool about some definitions. Then it edits their files in turn, and asks the next tool after each edit. */
export async function serve(repo: string, plumb: string, edits: number): Promise<string[]> {
  using scratch = new Scratch();
  const root = copy(repo, scratch.path(basename(repo)));
  const subjects = (await subjectsIn(root, plumb)).slice(0, SUBJECTS);
  removeOutput(root);

  await using server = await connect(root, [plumb, "mcp", ...FOR_PROGRAMS]);
  const tools = Object.keys(QUESTIONS);
  const ask = (tool: string, { symbol }: Subject) => timed(() => server.ask(tool, QUESTIONS[tool](symbol)));
  const rows = [[`A server on ${basename(repo)}`, "Median", "95th percentile", "Memory", "Descriptors"]];
  const note = (title: string, costs: Cost[]) => rows.push([title, ...spreadOf(costs), ...holdingsOf(server.pid)]);

  note("The first answer, cold", [await timed(() => server.ask("overview"))]);
  for (const tool of tools) {
    const costs: Cost[] = [];
    for (const subject of subjects) costs.push(await ask(tool, subject));
    note(`\`${tool}\`, nothing changed`, costs);
  }
  for (let done = 0; done < edits;) {
    const first = done + 1, last = Math.min(edits, done + Math.ceil(edits / ROWS_OF_EDITS));
    const costs: Cost[] = [];
    for (; done < last; done++) {
      const subject = subjects[done % subjects.length];
      // Each tool meets both kinds of edit.
      apply(subject.edit(Math.floor(done / tools.length) % 2 === 0 ? "body" : "export"), root);
      costs.push(await ask(tools[done % tools.length], subject));
    }
    note(`After edits ${first} to ${last}`, costs);
  }
  return table(rows);
}

function spreadOf(costs: readonly Cost[]): string[] {
  const sorted = sortedBy(costs, ({ seconds }) => seconds);
  return [0.5, 0.95].map((share) => timeOf(sorted[Math.floor(share * sorted.length)]));
}

/** The resident memory of a process, and the number of its open descriptors. */
function holdingsOf(pid: number): string[] {
  if (Deno.build.os !== "linux") return ["", ""];
  const kilobytes = Number(/VmRSS:\s*(\d+)/.exec(Deno.readTextFileSync(`/proc/${pid}/status`))![1]);
  return [memoryOf(kilobytes / 1024), `${[...Deno.readDirSync(`/proc/${pid}/fd`)].length}`];
}
