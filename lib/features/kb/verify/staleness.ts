/** Checks what the manifest recorded against the folder and the code as they are now. */

import { sha256 } from "../../../base/hash.ts";
import { CONFIG_PATH } from "../../../files/config/types.ts";
import type { Snapshot } from "../../../files/types.ts";
import { pagePath } from "../contents.ts";
import { Coverage } from "../coverage.ts";
import type { ManifestEntry } from "../manifest.ts";
import type { StoredManifest } from "../manifest_reader.ts";
import { MANIFEST_PATH } from "../ownership.ts";
import type { Fault, FaultKind } from "./types.ts";

const FILES_NAMED = 3;

/** The faults of a folder that plumb made: a run that never finished, missing pages and stale ones. */
export function manifestFaults(
  stored: StoredManifest | undefined,
  snapshot: Snapshot,
  files: ReadonlyMap<string, unknown>,
): Fault[] {
  if (!stored?.baseline) {
    return [fault(MANIFEST_PATH, "incomplete", `The manifest is ${files.has(MANIFEST_PATH) ? "damaged" : "missing"}`)];
  }
  if (!stored.baseline.status.complete) {
    const { missing } = stored.baseline.status;
    const cause = missing ? `could not make ${missing.join(", ")}` : "did not finish";
    return [fault(MANIFEST_PATH, "incomplete", `The knowledge base is incomplete, as the last run ${cause}`)];
  }
  const coverage = new Coverage(snapshot);
  const missing = stored.written.filter(({ path }) => !files.has(path));
  const hasSameConfig = stored.baseline.options?.config === snapshot.config?.digest;
  return [
    ...hasSameConfig ? [] : [fault(MANIFEST_PATH, "stale", `The settings of ${CONFIG_PATH} have changed`)],
    ...missing.map(({ path }) => fault(path, "incomplete", "The page is missing")),
    ...stored.baseline.entries.flatMap((entry) => {
      const change = changeSince(entry, coverage);
      return change ? fault(pagePath(entry.id), "stale", `The page may be out of date, as ${change}`) : [];
    }),
  ];
}

/** The generated pages that are not as plumb wrote them. A cite can hold while the claim beside it was made false. */
export function editFaults(stored: StoredManifest | undefined, pages: ReadonlyMap<string, string>): Fault[] {
  return [...Map.groupBy(stored?.written ?? [], ({ path }) => path)].flatMap(([page, versions]) => {
    const text = pages.get(page);
    if (text === undefined || versions.some((version) => version.sha256 === sha256(text))) return [];
    return fault(page, "edited", "The page was changed after plumb wrote it (your own text belongs in notes/)");
  });
}

function changeSince({ covers, covers_hash, source_hashes }: ManifestEntry, coverage: Coverage): string | undefined {
  const changes = Object.entries(source_hashes).flatMap(([path, recorded]) => {
    const hash = coverage.hashOf(path);
    return hash === recorded ? [] : `${path} ${hash === undefined ? "is gone" : "changed"}`;
  });
  const unnamed = changes.length - FILES_NAMED;
  if (changes.length > 0) {
    return changes.slice(0, FILES_NAMED).join(", ") + (unnamed > 0 ? ` (and ${unnamed} more)` : "");
  }
  if (coverage.digest(coverage.files(covers)) !== covers_hash) {
    return "a file that it covers was added, changed or removed";
  }
}

function fault(page: string, kind: FaultKind, problem: string): Fault {
  return { page, line: 1, kind, message: `${problem}: run "plumb dissect"` };
}
