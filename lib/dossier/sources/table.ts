import type { Codebase } from "../../codebase/types.ts";
import type { Folder, GitPlace } from "../../ports.ts";
import type { Source, SourceName } from "../types.ts";

/** What the local sources read. */
export interface LocalPorts {
  codebase: Codebase;
  git?: GitPlace;
  knowledgeBase?: Folder;
  /** Where earlier dossiers are kept, each in the folder of its slug. */
  memory: Folder;
}

/** What sources are made from. A network source takes only what it needs of the network, and never `local`. */
export interface SourcePorts {
  local: LocalPorts;
}

/** How to open each source. Undefined means that it has nothing to read here, such as `git` outside a repository. */
export const SOURCES: Partial<Record<SourceName, (ports: SourcePorts) => Source | undefined>> = {};
