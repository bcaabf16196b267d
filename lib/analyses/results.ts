/** What the analyses leave in the store. Reading that needs none of their code. */

import type { Problem } from "../base/cite.ts";
import type { Codebase, EntryPoint } from "./codebase.ts";
import type { CliCommand } from "./commands/types.ts";
import type { DataModel } from "./models/types.ts";
import type { PatternSites } from "./patterns/finder.ts";
import type { QualitySites } from "./practices/types.ts";
import type { Route } from "./routes/types.ts";

/** What is kept of one file's analysis. It is plain data, but for symbols. */
export interface FileFindings {
  quality: QualitySites;
  /** Only a file of the product has these. */
  patterns?: PatternSites;
}

/** By the name of the analysis. */
export interface Results {
  /** Those of the product, then those of examples and tests; each by path and method. */
  routes: { routes: Route[]; problems: Problem[] };
  environment: Pick<Codebase, "env" | "dynamicEnv">;
  commands: CliCommand[];
  models: DataModel[];
}

/** An entry point whose package is given by its place in the catalog. */
export type TracedEntry = Omit<EntryPoint, "package"> & { package?: number };

/** The result for one family of languages. */
export interface PublicApi {
  entries: TracedEntry[];
  /** The ids of all symbols that the entries reach. */
  reached: string[];
}

export function publicApiName(family: string): string {
  return `public API of ${family}`;
}
