/** The entry of a parser worker. It has no permission at all: text comes in through a port, and facts go out. */

import { createFactReader } from "../facts/reader.ts";
import { serveJobs } from "./parser_pool.ts";
import { receiveFromLauncher } from "./worker_link.ts";

// No top-level await: Deno never frees a worker that closes while its module is still being evaluated.
receiveFromLauncher().then(async ({ ports: [port] }) => {
  await serveJobs(port, createFactReader(() => performance.now()));
  self.close();
});
