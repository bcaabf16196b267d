/** The last commits of a repository as edits to a work tree. git only reads, so a clone that lacks some blobs will do. */

import { runTool } from "../run_tool.ts";
import type { Change } from "./copy.ts";

export interface Replay {
  /** Takes the work tree from `HEAD` to the parent of the first commit. */
  rewind: Change;
  /** Oldest first. */
  commits: Change[];
  /** The files of which a version is not in the clone. Such a change is left out. */
  incomplete: Set<string>;
}

/** One record of `git diff-tree -z` about a regular file, as opposed to a link or a submodule. */
const FILE_RECORD = /:(?:100\d{3}|0{6}) (?:100\d{3}|0{6}) \w+ (?<blob>\w+) (?<status>\w)\0(?<path>[^\0]+)\0/g;

/** At most `count` commits along the first parents. None if `repo` is not in a repository. */
export async function lastCommits(repo: string, count: number): Promise<Replay> {
  // A partial clone must not fetch what it lacks.
  const git = (...args: string[]) => runTool("git", ["-c", "protocol.allow=never", ...args], repo);
  const text = async (...args: string[]) => new TextDecoder().decode(await git(...args));
  const incomplete = new Set<string>();

  async function changeBetween(from: string, to: string): Promise<Change> {
    const change = new Map<string, Uint8Array | undefined>();
    for (const record of (await text("diff-tree", "-r", "-z", "--relative", from, to)).matchAll(FILE_RECORD)) {
      const { blob, status, path } = record.groups!;
      if (status === "D") change.set(path, undefined);
      else await git("cat-file", "blob", blob).then((content) => change.set(path, content), () => incomplete.add(path));
    }
    return change;
  }

  const listed = await text("rev-list", "--first-parent", "--reverse", `--max-count=${count + 1}`, "HEAD")
    .catch(() => "");
  const ids: string[] = listed.match(/\w+/g) ?? [];
  const commits: Change[] = [];
  for (let index = 1; index < ids.length; index++) commits.push(await changeBetween(ids[index - 1], ids[index]));
  return { rewind: commits.length > 0 ? await changeBetween("HEAD", ids[0]) : new Map(), commits, incomplete };
}
