import { firstOf } from "../base/collections.ts";
import type { GitConfig } from "./config.ts";

/** The full name of the ref that stands here for a branch's upstream, such as `refs/remotes/origin/main`. */
export function upstreamOf(config: GitConfig, branch: string): string | undefined {
  const remote = config.values(`branch.${branch}.remote`).at(-1), [merged] = config.values(`branch.${branch}.merge`);
  if (remote === undefined || merged === undefined) return undefined;
  if (remote === ".") return merged;
  return firstOf(config.values(`remote.${remote}.fetch`), (refspec) => fetchedTo(refspec, merged));
}

/** Where a refspec such as `+refs/heads/*:refs/remotes/origin/*` puts a ref of the remote. */
function fetchedTo(refspec: string, name: string): string | undefined {
  const [source, destination] = refspec.replace(/^\+/, "").split(":");
  if (!destination) return undefined;
  const [start, end] = source.split("*");
  if (end === undefined) return source === name ? destination : undefined;
  const fits = name.startsWith(start) && name.slice(start.length).endsWith(end);
  return fits ? destination.split("*").join(name.slice(start.length, name.length - end.length)) : undefined;
}
