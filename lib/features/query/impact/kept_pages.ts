/** The manifest of a large knowledge base takes longer to parse than `impact` takes to answer. */

import type { Folder } from "../../../base/ports.ts";
import type { Cache } from "../../../workspace/cache.ts";
import { manifestText } from "../../kb/ownership.ts";
import type { ImpactOptions } from "./impact.ts";

const NAME = "cited sources";

/** The pages of a knowledge base with the files that each cites, recalled while its manifest is the same. */
export async function keptPages(knowledgeBase: Folder, cache: Cache): Promise<ImpactOptions["pages"]> {
  const manifest = manifestText(knowledgeBase);
  if (manifest === undefined) return [];
  const known = cache.recall<ImpactOptions["pages"]>(NAME, manifest);
  if (known) return known;
  const { citedSources } = await import("../../kb/cited_sources.ts");
  const pages = citedSources(knowledgeBase);
  // A `dissect` may have replaced it meanwhile.
  if (manifestText(knowledgeBase) === manifest) cache.keep(NAME, pages, manifest);
  return pages;
}
