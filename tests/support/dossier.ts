/** Material for the tests of dossiers. */

import type { Repository } from "../../lib/base/ports.ts";
import type { Dossier } from "../../lib/features/dossier/document.ts";
import type { Collected } from "../../lib/features/dossier/document.ts";
import { collectDossier, type DossierPorts, type DossierRequest } from "../../lib/features/dossier/mod.ts";
import { analyseAll } from "./codebase.ts";
import type { FileContents } from "./memory_folder.ts";
import type { ScratchGit } from "./scratch_git.ts";

export const BOUNDS = { maxDepth: 1, maxBreadth: 50, exact: false, maxRequests: 500, timeout: 60 };

/** Collects a dossier, one step deep unless `request` says otherwise. */
export async function dossierOf(
  repository: Repository,
  request: Partial<DossierRequest> & { seed: string },
  ports: Partial<DossierPorts> = {},
): Promise<Collected> {
  return collectDossier({ ...BOUNDS, history: 1000, ...request }, {
    repository,
    codebase: await analyseAll(repository),
    clock: { now: () => new Date(0) },
    abortAfter: () => new AbortController().signal,
    ...ports,
  });
}

/** Each edge as `from kind to @ its first cite`, or with its count of commits, in order. */
export function claimsOf({ edges }: Dossier): string[] {
  return edges.map(({ from, kind, to, evidence: [first], attrs }) => {
    const support = "cite" in first
      ? ` @ ${first.cite.replace(/#L(\d+)-L\1$/, ":$1")}`
      : attrs
      ? ` x${attrs.commits}`
      : "";
    return `${from} ${kind} ${to}${support}`;
  }).sort();
}

/** Writes `contents` and commits all as `author`, which is `Name <address>`. Returns the commit's id. */
export function commitAs(repo: ScratchGit, author: string, contents: FileContents, message = "Change"): string {
  repo.write(contents);
  repo.git("add", "--all");
  repo.git("commit", "--quiet", "--allow-empty", `--author=${author}`, `--message=${message}`);
  return repo.git("rev-parse", "HEAD");
}
