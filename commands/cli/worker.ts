/** The entry of the command worker, which may touch the command's scope and nothing else. */

import { join } from "node:path";
import type { z } from "zod";
import { FactCache } from "../../lib/facts/cache.ts";
import { openDialog } from "../../lib/host/dialog.ts";
import { DiskFolder } from "../../lib/host/disk_folder.ts";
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
    const result = await command.run(request.options, contextFor(request, terminal));
    if (result === undefined) return 0;
    terminal.print(command.render && !request.output.json ? command.render(result) : [JSON.stringify(result)]);
    return command.hasFailed?.(result) ? 1 : 0;
  } catch (error) {
    return reportFailure(error, terminal);
  }
}

function contextFor({ workspace, buildId, output }: CommandRequest, progress: Terminal): Context {
  const place = workspace.knowledgeBase;
  const knowledgeBase = place && new DiskFolder(place.path, place.label);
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
    analysisPorts: (jobs = navigator.hardwareConcurrency) => ({
      reader: new ParserPool(jobs, requestParser),
      cache: knowledgeBase && isPermitted("write", join(place.path, CACHE_FOLDER))
        ? new FactCache(knowledgeBase, buildId)
        : undefined,
      progress,
    }),
    async codebase(flags) {
      const { analyse } = await import("../../lib/analyse.ts");
      return analyse(context.repository, analysisOptions(flags), context.analysisPorts(flags.jobs));
    },
  };
  return context;
}

serveLauncher(serve);
