import { analyse } from "../../lib/analyse.ts";
import { literalGlob } from "../../lib/base/paths.ts";
import { FactCache } from "../../lib/facts/cache.ts";
import type { FactReader } from "../../lib/facts/types.ts";
import { DiskFolder } from "../../lib/host/disk_folder.ts";
import { pathInside } from "../../lib/host/native_paths.ts";
import { openNetwork } from "../../lib/host/network.ts";
import { openPlaces } from "../../lib/host/places.ts";
import { resolveWithin, type Served } from "../../lib/host/served.ts";
import { openRepository, type WorkspaceRequest } from "../../lib/host/workspace.ts";
import { LiveCodebase } from "../../lib/live_codebase.ts";
import type { Context } from "../command.ts";
import type { ServerOptions } from "../mcp.ts";
import { analysisOptions } from "../options.ts";

/** What a server keeps between calls: its scope, its parsers and the codebase. */
export class Session {
  readonly #served: Served;
  readonly #live: LiveCodebase;

  constructor(readonly options: ServerOptions, private readonly launched: Context) {
    const { workspace, knowledgeBase, buildId, clock } = launched;
    const artifacts = workspace.places.artifacts?.path;
    this.#served = { workspace, artifacts, hasNamedKnowledgeBase: options.kb !== undefined };

    const ownOutput = artifacts && pathInside(workspace.root, artifacts);
    const exclude = [...options.exclude, ...ownOutput ? [`/${literalGlob(ownOutput)}`] : []];
    const { reader, progress } = launched.analysisPorts(options.jobs);
    const ports = {
      reader: keptAwake(reader),
      progress,
      cache: knowledgeBase && new FactCache(knowledgeBase, buildId),
    };
    this.#live = new LiveCodebase(analysisOptions({ ...options, exclude }), ports, clock);
  }

  /** What a command has to work with, given its scope. It gets output folders only if it `writes`. */
  async contextFor(request: WorkspaceRequest = { repo: ".", access: "look" }, writes = false): Promise<Context> {
    const places = Object.entries(request.places ?? {}).filter(([, { kind }]) => writes || kind !== "output");
    const workspace = await resolveWithin(this.#served, { ...request, places: Object.fromEntries(places) });
    const { root, knowledgeBase, network } = workspace;
    const repository = openRepository(workspace);
    const codebase: Context["codebase"] = (flags) =>
      root === this.#served.workspace.root
        ? this.#live.current(repository)
        : analyse(repository, analysisOptions(flags), this.#live.sharedPorts());
    return {
      ...this.launched,
      workspace,
      repository,
      knowledgeBase: knowledgeBase && new DiskFolder(knowledgeBase.path, knowledgeBase.label),
      places: openPlaces(workspace.places),
      network: network && openNetwork(network),
      analysisPorts: () => this.#live.sharedPorts(),
      codebase,
      graph: codebase,
    };
  }
}

/** A reader that gets ready again as soon as it has rested, so that no edit waits for a parser to start. */
function keptAwake(reader: FactReader): FactReader {
  return {
    read: (job) => reader.read(job),
    rest() {
      reader.rest?.();
      reader.wake?.();
    },
  };
}
