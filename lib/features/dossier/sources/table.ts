import type { Codebase } from "../../../analyses/codebase.ts";
import type { Folder, Network } from "../../../base/ports.ts";
import type { History } from "../../../git/history.ts";
import { recordsIn } from "../local/records.ts";
import type { Stored } from "../stored.ts";
import type { Entity, Source, SourceName } from "../types.ts";
import { AdrSource } from "./adr.ts";
import { CodebaseSource } from "./codebase.ts";
import { GitSource } from "./git.ts";
import { KbSource } from "./kb.ts";
import { MemorySource } from "./memory.ts";

/** A folder beside the code, with the path by which its files are cited. */
export interface Shelf {
  folder: Folder;
  path: string;
}

/** What sources are made from. A network source is given `network` and nothing else. */
export interface SourcePorts {
  codebase: Codebase;
  history?: () => History;
  knowledgeBase?: Shelf;
  /** Reads the earlier dossiers, each with the path by which it is cited. */
  memory: () => Stored[];
  seed: Entity;
  network?: Network;
}

/** A source, or the reason why it cannot be asked. */
type Opened = Source | string;

function online(open: (network: Network) => Promise<Source>): (ports: SourcePorts) => Opened | Promise<Opened> {
  return ({ network }) => network ? open(network) : "it needs --net";
}

/** How to open each source. Those of the network are loaded only when they may be used. */
export const SOURCES: Record<SourceName, (ports: SourcePorts) => Opened | Promise<Opened>> = {
  codebase: ({ codebase }) => new CodebaseSource(codebase),
  kb: ({ codebase, knowledgeBase }) =>
    knowledgeBase ? new KbSource(codebase, knowledgeBase) : "there is no knowledge base",
  git: ({ codebase, history }) => history ? new GitSource(codebase, history) : "there is no git repository",
  adr: ({ codebase }) => recordsIn(codebase).all.length > 0 ? new AdrSource(codebase) : "there are no decision records",
  memory: ({ memory, seed }) => new MemorySource(memory, seed),
  web: online(async ({ http }) => (await import("./web.ts")).webSource(http)),
  github: online(async ({ http, variables }) =>
    (await import("./github.ts")).githubSource(http, variables.GITHUB_TOKEN)
  ),
  search: online(async (network) => {
    const { enginesOf, searchSource } = await import("./search.ts");
    return searchSource(enginesOf(network));
  }),
};
