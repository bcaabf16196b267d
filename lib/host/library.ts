/** The ports of `lib/mod.ts`, which works in its caller's thread. Only the parsers have a sandbox there. */

import { dirname } from "node:path";
import type { AnalysisPorts } from "../analyse.ts";
import { once } from "../base/collections.ts";
import type { Clock, OutputFolder, Repository } from "../ports.ts";
import { buildIdOf } from "./build_id.ts";
import { DiskFolder } from "./disk_folder.ts";
import { usualJobs } from "./jobs.ts";
import { ParserPool } from "./parser_pool.ts";
import { demand } from "./permissions.ts";
import { openRepository, resolveWorkspace, type WorkspaceRequest } from "./workspace.ts";

const CHECKOUT = dirname(dirname(import.meta.dirname!));

export const buildId: () => string = once(() => buildIdOf(CHECKOUT));

export interface Host {
  /** As it is now: an ignore file may have come or gone. */
  repository(): Repository;
  knowledgeBase?: OutputFolder;
  ports: AnalysisPorts & { clock: Clock };
  /** Runs work that may parse, and leaves no parser behind to keep the process alive. */
  parsing<T>(work: () => Promise<T>): Promise<T>;
}

/** Resolves a request as the command line would. */
export async function openHost(request: WorkspaceRequest, warn: (message: string) => void = () => {}): Promise<Host> {
  demand({ read: [CHECKOUT] });
  const workspace = await resolveWorkspace(request, { cwd: Deno.cwd(), warn });
  const place = workspace.knowledgeBase;
  const waiting = new Set<(error: Error) => void>();
  let failure: Error | undefined;
  const reader = new ParserPool(usualJobs(), () =>
    startParser((error) => {
      failure = error;
      for (const reject of waiting) reject(error);
    }));
  return {
    repository: () => openRepository(workspace),
    knowledgeBase: place && new DiskFolder(place.path, place.label),
    ports: { reader, progress: { step() {}, warn }, clock: { now: () => new Date() } },
    async parsing(work) {
      if (failure) throw failure;
      const { promise, reject } = Promise.withResolvers<never>();
      waiting.add(reject);
      try {
        return await Promise.race([work(), promise]);
      } finally {
        waiting.delete(reject);
        reader.stopIdle();
      }
    },
  };
}

function startParser(fail: (error: Error) => void): MessagePort {
  const { port1, port2 } = new MessageChannel();
  const entry = new URL("parser_worker.ts", import.meta.url);
  const worker = new Worker(entry, { type: "module", deno: { permissions: "none" } });
  worker.onerror = (event) => {
    event.preventDefault();
    port1.close();
    fail(new Error(`A parser failed: ${event.message}`));
  };
  worker.postMessage(null, [port2]);
  return port1;
}
