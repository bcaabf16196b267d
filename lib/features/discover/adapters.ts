/** Asks plumb's own registries about a file: the language table, the catalogers and the command planner. */

import { type Command, projectCommands, standingOf } from "../../analyses/stack/commands.ts";
import { ownPathTest } from "../../analyses/stack/own.ts";
import { memoize } from "../../base/collections.ts";
import { sortedBy } from "../../base/order.ts";
import { folderOf, joinPath } from "../../base/paths.ts";
import type { Snapshot } from "../../files/types.ts";
import { LANGUAGES } from "../../languages/table.ts";
import { linkCatalog } from "../../manifests/link.ts";
import type { Metadata } from "./metadata.ts";
import type { Observation } from "./report.ts";

/** Each reason for a status, with that status. */
export const BASES = {
  scanner: "available",
  cataloger: "available",
  planner: "available",
  no_scanner: "unsupported",
  no_cataloger: "unsupported",
  not_applicable: "unknown",
  not_text: "unknown",
  malformed: "unknown",
  partly_read: "unknown",
  limit_exceeded: "unknown",
  not_own_project: "unknown",
  no_commands: "unknown",
  ambiguous: "unknown",
} as const satisfies Record<string, Observation["status"]>;

/** What an adapter makes of one file. */
export interface Verdict {
  basis: keyof typeof BASES;
  note?: string;
}

/** Whether plumb parses the language of a file. */
export function scannerVerdict(snapshot: Snapshot, path: string): Verdict {
  const file = snapshot.files.get(path);
  // `.ts` is also a kind of video.
  if (!file || file.role === "binary") return { basis: "not_text" };
  return { basis: LANGUAGES.has(file.language ?? "") ? "scanner" : "no_scanner" };
}

/** Whether a cataloger reads a marker, and all of it. */
export function catalogerVerdict(metadata: Metadata, path: string): Verdict {
  const limit = metadata.limitPassedAt(folderOf(path));
  if (limit) return { basis: "limit_exceeded", note: limit };
  const result = metadata.results.get(path);
  if (result?.problems.length) {
    const [{ line, reason }] = result.problems;
    const basis = Object.keys(result.facts).length === 0 ? "malformed" : "partly_read";
    return { basis, note: line === undefined ? reason : `line ${line}: ${reason}` };
  }
  if (!metadata.isRecognised(path)) return { basis: "no_cataloger" };
  return result ? { basis: "cataloger" } : { basis: "malformed", note: "empty, or not text" };
}

/** Gives the test of whether the planner can say how the project of a marker is built or tested. Nothing is run. */
export function plannerVerdicts(snapshot: Snapshot, metadata: Metadata): (path: string) => Verdict {
  const catalog = linkCatalog(new Map(metadata.results.entries().map(([path, { facts }]) => [path, facts])));
  const isOwn = ownPathTest({ catalog, snapshot });
  const commands = projectCommands({ catalog, snapshot }).filter(({ purpose }) => PLANNED.includes(purpose));
  const commandsAt = Map.groupBy(commands, ({ folder }) => joinPath(folder));
  const packagesAt = Map.groupBy(catalog.packages, ({ root }) => root);
  // A member of a workspace that has no commands of its own is built from the workspace's folder.
  const inherited = (root: string) =>
    (packagesAt.get(root) ?? []).flatMap(({ manager, ecosystem }) =>
      commandsAt.get(manager?.folder ?? root)?.filter((command) => command.ecosystem === ecosystem) ?? []
    );
  const planAt = memoize((root: string) => planVerdict(commandsAt.get(root) ?? [...new Set(inherited(root))]));

  return (path) => {
    const reading = catalogerVerdict(metadata, path);
    // A dependency that is computed leaves the commands as they are.
    if (reading.basis !== "cataloger" && reading.basis !== "partly_read") return reading;
    return isOwn(path) ? planAt(folderOf(path)) : { basis: "not_own_project" };
  };
}

const PLANNED: readonly Command["purpose"][] = ["build", "test"];

function planVerdict(commands: readonly Command[]): Verdict {
  if (commands.length === 0) return { basis: "no_commands" };
  const choices = [...Map.groupBy(commands, ({ purpose, ecosystem }) => `${purpose} ${ecosystem}`).values()].map(best);
  const typed = (some: Command[], separator: string) => some.map(({ command }) => command).join(separator);
  const open = choices.find((rivals) => rivals.length > 1);
  return open
    ? { basis: "ambiguous", note: typed(open, " or ") }
    : { basis: "planner", note: typed(choices.flat(), "; ") };
}

/** The commands that the planner ranks first: by their standing, then by whether CI runs them. */
function best(rivals: Command[]): Command[] {
  const rankOf = (command: Command) => 2 * standingOf(command) + (command.inCi ? 0 : 1);
  const top = rankOf(sortedBy(rivals, rankOf)[0]);
  return rivals.filter((command) => rankOf(command) === top);
}
