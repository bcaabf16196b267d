/**
 * Measures a built plumb on copies of repositories, and prints Markdown tables. Without `--copies` or `--server-edits`
 * it holds plumb to its targets, beside CodeGraph where that is installed.
 */

import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import * as z from "zod";
import { messageOf } from "../lib/base/errors.ts";
import { compare, ROWS } from "./bench/compare.ts";
import { EDITS } from "./bench/edits.ts";
import { succeeds } from "./bench/measure.ts";
import { scale } from "./bench/scale.ts";
import { serve } from "./bench/server.ts";

const USAGE = `Usage: deno task bench REPO… [OPTIONS]
  --plumb FILE       The executable (default: dist/plumb)
  --peer FILE        CodeGraph (default: codegraph, if it is on the PATH)
  --rows A,B         Some of ${ROWS.join(", ")}
  --edits A,B        Some of ${EDITS.join(", ")}
  --runs N           Repeats of each measurement (default: 3)
  --commits N        Commits to replay (default: 30)
  --copies N,M       Instead, a cold dissect of so many copies side by side
  --server-edits N   Instead, one server through so many edits`;

/** Keeps the peer off the network, and from leaving a server behind. */
const PEER_VARIABLES = {
  DO_NOT_TRACK: "1",
  CODEGRAPH_TELEMETRY: "0",
  CODEGRAPH_NO_UPDATE_CHECK: "1",
  CODEGRAPH_NO_DOWNLOAD: "1",
  CODEGRAPH_NO_DAEMON: "1",
};

const typed = (path: string) => resolve(Deno.env.get("INIT_CWD") ?? ".", path);
const count = z.string().regex(/^[1-9]\d*$/, "expected a whole number from 1").transform(Number);
const listOf = <Item>(item: z.ZodType<Item, string>) =>
  z.string().transform((text) => text.split(",")).pipe(item.array());

const OPTIONS = z.object({
  plumb: z.string().transform(typed).default(join(dirname(import.meta.dirname!), "dist/plumb")),
  peer: z.string().transform(typed).optional(),
  rows: listOf(z.enum(ROWS)).default([...ROWS]),
  edits: listOf(z.enum(EDITS)).default([...EDITS]),
  runs: count.default(3),
  commits: count.default(30),
  copies: listOf(count).optional(),
  "server-edits": count.optional(),
});

async function findPeer(named: string | undefined): Promise<string | undefined> {
  for (const [name, value] of Object.entries(PEER_VARIABLES)) Deno.env.set(name, value);
  const peer = named ?? "codegraph";
  if (await succeeds([peer, "--version"])) return peer;
  if (named) throw new Error(`Cannot run ${peer}`);
}

async function main(args: string[]): Promise<void> {
  const flags = Object.fromEntries(Object.keys(OPTIONS.shape).map((name) => [name, { type: "string" as const }]));
  const { values, positionals: repos } = parseArgs({ args, options: flags, allowPositionals: true });
  const { data: options, error } = OPTIONS.safeParse(values);
  if (error) throw new Error(`--${String(error.issues[0].path[0])}: ${error.issues[0].message}\n${USAGE}`);
  if (repos.length === 0) throw new Error(`Name a repository\n${USAGE}`);
  const { plumb, copies, "server-edits": serverEdits } = options;
  if (!await succeeds([plumb, "--version"])) throw new Error(`Cannot run ${plumb}: run "deno task build" first`);

  for (const repo of repos.map((path) => Deno.realPathSync(typed(path)))) {
    const print = (lines: string[]) => console.log(`${lines.join("\n")}\n`);
    if (copies) print(await scale(repo, plumb, copies));
    if (serverEdits) print(await serve(repo, plumb, serverEdits));
    if (!copies && !serverEdits) print(await compare(repo, { ...options, peer: await findPeer(options.peer) }));
    print([`Load over the last minute: ${Deno.loadavg()[0].toFixed(1)} on ${navigator.hardwareConcurrency} cores.`]);
  }
}

try {
  await main(Deno.args);
} catch (error) {
  console.error(`error: ${messageOf(error)}`);
  Deno.exit(1);
}
