/** The least that `deno run` must grant for one command line, which `--print-permissions` prints. */

import { resolve } from "node:path";
import { InputError } from "../base/errors.ts";
import { resolveLocations, type ScopeRequest, type Surroundings } from "./locations.ts";
import { quotedPath, withForwardSlashes } from "./native_paths.ts";
import { grantFor, outermost, rehearse } from "./permissions.ts";
import { resolveLinks } from "./resolve_links.ts";
import { BASE_FLAGS, environmentFlags, networkFlags } from "./runtime_flags.ts";
import { shellWord } from "./shell.ts";
import { escapeForTerminal } from "./terminal.ts";

/** Works the scope out as a run would, which takes reading alone. A build of plumb knows no `checkout`. */
export async function narrowFlags(
  request: ScopeRequest,
  surroundings: Surroundings,
  checkout?: string,
): Promise<string[]> {
  const [{ scope }, needs] = await rehearse(() => resolveLocations(request, surroundings));
  const { root, places = {} } = scope.amendable ?? {};
  const written = [...scope.write, ...root ? [root] : [], ...Object.values(places)];
  // A confined launcher cannot see a link above a folder that is yet to be made, and so uses the path as typed.
  const typed = needs.read.filter((path) => written.includes(resolveLinks(path)));

  if (!checkout) surroundings.warn("Add --allow-read for the checkout of plumb that deno run is to start");
  // The checkout stays a grant of its own, so that it outlasts the others when the launcher revokes them.
  const read = [...checkout ? [checkout] : [], ...outermost([...scope.read, ...needs.read])];
  return [
    ...BASE_FLAGS,
    ...environmentFlags([...new Set(needs.variables)]),
    ...pathFlag("read", read, surroundings),
    ...pathFlag("write", outermost([...written, ...typed]), surroundings),
    ...scope.net ? networkFlags(scope.net) : [],
  ];
}

/** The flags as one line for a shell. */
export function pasteable(flags: string[]): string {
  const line = flags.map(shellWord).join(" ");
  if (escapeForTerminal(line) === line) return line;
  throw new InputError("A path holds a control character, which cannot be pasted; add --json to get the flags");
}

function pathFlag(access: string, paths: string[], { cwd, warn }: Surroundings): string[] {
  const grants = new Set(paths.map((path) => grantFor(path, cwd)));
  for (const grant of grants) {
    if (paths.includes(resolve(cwd, grant))) continue;
    warn(`A flag cannot name a path with a comma, so --allow-${access} grants all of ${quotedPath(grant)}`);
  }
  return grants.size > 0 ? [`--allow-${access}=${[...grants].map((grant) => withForwardSlashes(grant))}`] : [];
}
