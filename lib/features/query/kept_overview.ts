/** Apart from `overview.ts`, since loading all that makes an overview costs more than recalling one. */

import type { Codebase } from "../../analyses/codebase.ts";
import type { OverviewAnswer } from "./answers.ts";
import type { QueryCache } from "./query_cache.ts";

/** The overview that was last given, if neither the codebase nor the limit has changed since. */
export function keptOverview(
  codebase: Codebase,
  folderName: string,
  most: number | undefined,
  cache: QueryCache,
): Promise<OverviewAnswer> {
  return cache.ofCodebase("overview", codebase.snapshot, `${folderName} ${most}`, async () => {
    const { overview } = await import("./overview.ts");
    return overview(codebase, most);
  });
}
