/** How the cost of a cold `dissect` grows with the input. */

import { basename } from "node:path";
import { sumBy } from "../../lib/base/collections.ts";
import { Scratch } from "../../tests/support/scratch.ts";
import { copy, snapshotOf } from "./copy.ts";
import { measure, MOST_MEMORY } from "./measure.ts";
import { memoryOf, table, timeOf, verdict } from "./table.ts";

/** A row for each of `counts`: one folder that holds so many copies of the repository. */
export async function scale(repo: string, plumb: string, counts: readonly number[]): Promise<string[]> {
  const { files } = await snapshotOf(repo);
  const bytes = sumBy(files.values(), ({ isCode, size }) => isCode ? size : 0);
  const rows: string[][] = [];
  for (const count of counts) {
    using scratch = new Scratch();
    for (let index = 1; index <= count; index++) copy(repo, scratch.path(`copy-${index}`), { withGit: false });
    const cost = await measure([plumb, "dissect"], scratch.root), code = count * bytes / 1e6;
    const perMegabyte = cost.processorSeconds === undefined ? "" : `${(cost.processorSeconds / code).toFixed(2)} s`;
    const { megabytes: peak } = cost;
    rows.push([
      `${count}`,
      `${code.toFixed(1)} MB`,
      timeOf(cost),
      perMegabyte,
      memoryOf(peak),
      verdict(peak, MOST_MEMORY),
    ]);
  }
  const target = `≤ ${memoryOf(MOST_MEMORY)}`;
  return table([[`Copies of ${basename(repo)}`, "Code", "Cold `dissect`", "CPU a MB", "Peak memory", target], ...rows]);
}
