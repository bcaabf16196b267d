/** Builds the pages of a knowledge base from a linked codebase. */

import { findModules } from "../../codebase/modules/mod.ts";
import type { Codebase } from "../../codebase/types.ts";
import type { Page } from "../page.ts";
import { paginate } from "../paginate.ts";
import { type AgentsPage, agentsPage } from "./agents.ts";
import { apiPages } from "./api.ts";
import { architecturePage } from "./architecture.ts";
import { buildAndTestPage } from "./build_and_test.ts";
import { dependenciesPage } from "./dependencies.ts";
import { indexPage } from "./index.ts";
import { modulePages } from "./module.ts";
import { type Outline, outlineOf } from "./outline.ts";
import { type ProjectFacts, projectFacts } from "./project.ts";
import type { Tier } from "./source.ts";
import { symbolMapPage } from "./symbol_map.ts";
import { techStackPage } from "./tech_stack.ts";
import { tierFor } from "./tiers.ts";

/** The index links whatever these return. */
const BUILDERS: readonly ((outline: Outline) => Page | Page[])[] = [
  architecturePage,
  modulePages,
  apiPages,
  symbolMapPage,
  techStackPage,
  dependenciesPage,
  buildAndTestPage,
];

export interface BuiltPages {
  /** The index first. None is over the size cap. */
  pages: Page[];
  agents: AgentsPage;
  tier: Tier;
  project: ProjectFacts;
}

/** All pages of a codebase, at the tier that its size calls for unless one is given. */
export function buildPages(codebase: Codebase, options: { tier?: Tier } = {}): BuiltPages {
  const sourceFiles = [...codebase.snapshot.files.values()].filter(({ role }) => role === "source").length;
  const tier = options.tier ?? tierFor(sourceFiles);
  const outline = outlineOf({ codebase, modules: findModules(codebase), tier });
  const pages = BUILDERS.flatMap((build) => build(outline)).map(paginate);
  return {
    pages: [indexPage(outline, pages), ...pages.flat()],
    agents: agentsPage(outline, pages.flat()),
    tier,
    project: projectFacts(outline),
  };
}
