/** The entry of the command worker, which may touch the command's scope and nothing else. */

import { join } from "node:path";
import type * as z from "zod";
import { InputError } from "../../lib/base/errors.ts";
import { counted } from "../../lib/base/text.ts";
import { SealedStore } from "../../lib/cache/store.ts";
import type { Graph } from "../../lib/codebase/types.ts";
import { EXCLUDED_BY_CONFIG } from "../../lib/config/types.ts";
import { FactCache } from "../../lib/facts/cache.ts";
import { openDialog } from "../../lib/host/dialog.ts";
import { DiskFolder } from "../../lib/host/disk_folder.ts";
import { usualJobs } from "../../lib/host/jobs.ts";
import { openNetwork } from "../../lib/host/network.ts";
import { ParserPool } from "../../lib/host/parser_pool.ts";
import { isPermitted } from "../../lib/host/permissions.ts";
import { openPlaces } from "../../lib/host/places.ts";
import { Terminal } from "../../lib/host/terminal.ts";
import { requestAmendments, requestParser, serveLauncher } from "../../lib/host/worker_link.ts";
import { openRepository, type Workspace } from "../../lib/host/workspace.ts";
import { CACHE_FOLDER } from "../../lib/kb/ownership.ts";
import type { Context } from "../command.ts";
import { analysisOptions, type outputFlags } from "../options.ts";
import { COMMANDS } from "../table.ts";
import { reportFailure } from "./failure.ts";

/** What the launcher asks of the worker. */
export interface CommandRequest {
  name: string;
  /** Already validated against the command's schema. */
  options: Record<string, unknown>;
  output: z.output<typeof outputFlags>;
  workspace: Workspace;
  buildId: string;
}

async function serve(request: CommandRequest): Promise<number> {
  const terminal = new Terminal(request.output);
  try {
    const command = COMMANDS.find(({ name }) => name === request.name)!;
    const report = (result: unknown) =>
      terminal.print(command.render && !request.output.json ? command.render(result) : [JSON.stringify(result)]);
    const result = await command.run(request.options, contextFor(request, terminal, report));
    if (result === undefined) return 0;
    report(result);
    return command.hasFailed?.(result) ? 1 : 0;
  } catch (error) {
    return reportFailure(error, terminal);
  }
}

function contextFor(
  { workspace, buildId, output }: CommandRequest,
  progress: Terminal,
  report: Context["report"],
): Context {
  const place = workspace.knowledgeBase;
  const knowledgeBase = place && new DiskFolder(place.path, place.label);
  const cached = place && isPermitted("write", join(place.path, CACHE_FOLDER)) ? knowledgeBase : undefined;
  const reviewed = <Result extends Graph>(result: Result, { include }: { include: string[] }) => {
    if (include.length > 0 && result.snapshot.files.size === 0) {
      throw new InputError("No file is left to read: check --include and --exclude");
    }
    const count = result.snapshot.config?.excluded.length;
    if (count) progress.note(`${counted(count, "file")} ${EXCLUDED_BY_CONFIG}`);
    return result;
  };
  const context: Context = {
    repository: openRepository(workspace),
    knowledgeBase,
    places: openPlaces(workspace.places),
    network: workspace.network && openNetwork(workspace.network),
    workspace,
    buildId,
    clock: { now: () => new Date() },
    dialog: openDialog(progress, output),
    amend: requestAmendments,
    report,
    analysisPorts: (jobs = usualJobs()) => ({
      reader: new ParserPool(jobs, requestParser),
      cache: cached && new FactCache(cached, buildId),
      progress,
    }),
    async codebase(flags) {
      const { analyse } = await import("../../lib/analyse.ts");
      const ports = context.analysisPorts(flags.jobs);
      return reviewed(await analyse(context.repository, analysisOptions(flags), ports), flags);
    },
    async graph(flags) {
      if (!cached) return context.codebase(flags);
      const { currentGraph } = await import("../../lib/cache/graph.ts");
      const { repository, analysisPorts, clock } = context;
      const store = new SealedStore(cached, buildId);
      const ports = { ...analysisPorts(flags.jobs), store, clock };
      return reviewed(await currentGraph(repository, analysisOptions(flags), ports), flags);
    },
  };
  return context;
}

serveLauncher(serve);
