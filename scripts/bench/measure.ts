import { runTool } from "../run_tool.ts";

/** The most that a run may take, in megabytes. */
export const MOST_MEMORY = 1024;

/** What one run of a program cost. Without GNU time, only `seconds` is known. */
export interface Cost {
  seconds: number;
  processorSeconds?: number;
  /** Of the largest process. */
  megabytes?: number;
}

const GNU_TIME = ["/usr/bin/time", "--format", "%U %S %M"];

const hasGnuTime = await succeeds([...GNU_TIME, "true"]);

/** Whether a program is there and exits 0. */
export function succeeds([program, ...args]: string[]): Promise<boolean> {
  return runTool(program, args, ".").then(() => true, () => false);
}

/** Runs a program, which must succeed, in `cwd`. */
export async function measure(line: string[], cwd: string): Promise<Cost> {
  const [program, ...args] = hasGnuTime ? [...GNU_TIME, ...line] : line;
  const start = performance.now();
  const { success, stderr } = await new Deno.Command(program, { args, cwd, stdin: "null", stdout: "null" }).output();
  const seconds = (performance.now() - start) / 1000;
  const report = new TextDecoder().decode(stderr).trim();
  if (!success) throw new Error(`"${line.join(" ")}" failed:\n${report}`);
  if (!hasGnuTime) return { seconds };
  const [user, system, kilobytes] = report.split("\n").at(-1)!.split(" ").map(Number);
  return { seconds, processorSeconds: user + system, megabytes: kilobytes / 1024 };
}

/** The time that some work in this process takes. */
export async function timed(work: () => Promise<unknown>): Promise<Cost> {
  const start = performance.now();
  await work();
  return { seconds: (performance.now() - start) / 1000 };
}

/** The median of each figure. */
export function median(costs: readonly Cost[]): Cost {
  const middle = (figure: keyof Cost) =>
    costs.flatMap((cost) => cost[figure] ?? []).sort((a, b) => a - b).at(costs.length >> 1);
  return { seconds: middle("seconds")!, processorSeconds: middle("processorSeconds"), megabytes: middle("megabytes") };
}
