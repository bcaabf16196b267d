/** The entry of a parser worker. It has no permission at all: text comes in through a port, and facts go out. */

import { createFactReader } from "../facts/reader.ts";
import { periodicCollector } from "./garbage.ts";
import { serveJobs } from "./parser_pool.ts";
import { receiveFromLauncher } from "./worker_link.ts";

// No top-level await: Deno never frees a worker that closes while its module is still being evaluated.
receiveFromLauncher().then(async ({ ports: [port] }) => {
  const collect = periodicCollector();
  // An edit comes as a batch of one.
  port.addEventListener("message", ({ data: jobs }) => jobs.length === 1 && collect());
  await serveJobs(port, createFactReader(() => performance.now()));
  self.close();
});
