/** `plumb reconcile`: compares the context files with the code, previews the changes, and makes those approved. */

import type { Codebase } from "../../analyses/codebase.ts";
import { InputError } from "../../base/errors.ts";
import { joinPath } from "../../base/paths.ts";
import type { Amendment, Clock, Dialog, NamedFolder, Repository } from "../../base/ports.ts";
import { headCommit } from "../../git/head.ts";
import { decodeText } from "../../text/decode.ts";
import { compatible, edited } from "./apply.ts";
import { approve } from "./approval.ts";
import { findDiscrepancies } from "./checks/mod.ts";
import { contextFolder, readContextFiles, seedsIn } from "./context_files.ts";
import { detect } from "./detect/mod.ts";
import { discrepancyOf } from "./discrepancies.ts";
import { REPORT_PATH, seedKindOf } from "./file_names.ts";
import { firstContextFiles } from "./init.ts";
import { lessonsOf } from "./lessons.ts";
import { previewLines } from "./render.ts";
import { REPORT_MARK, reportText } from "./report.ts";
import type { Discrepancy, Reconciliation } from "./schema.ts";
import {
  type Answer,
  type Domain,
  type FileLocation,
  type Finding,
  ISSUES,
  SEVERITIES,
  type Severity,
} from "./types.ts";

export interface ReconcileOptions {
  domains: readonly Domain[];
  /** `ask` puts the question to the user. Without this nothing is offered. */
  apply?: Answer | "ask";
  /** The least severity that fails a check. Without this the run is no check. */
  failOn?: Severity;
}

export interface ReconcilePorts {
  repository: Repository;
  /** The context folder, if the user named one. */
  context?: NamedFolder;
  /** Its path in the codebase, if it lies there. */
  contextPath?: string;
  /** Where the report goes. Without this none is written. */
  output?: NamedFolder;
  clock: Clock;
  dialog: Dialog;
  /** Changes files in `context`, in `output`, or else in the repository. */
  amend(amendments: Amendment[]): Promise<void>;
}

/** Reconciles the context files of a codebase. */
export async function reconcile(
  codebase: Codebase,
  options: ReconcileOptions,
  ports: ReconcilePorts,
): Promise<Reconciliation> {
  const { repository, output, dialog } = ports;
  const { files, skipped } = readContextFiles({ ...ports, repository: repository.files }, codebase.snapshot);
  const earlierReport = output && files.length > 0 ? readReport(output) : undefined;
  const detection = detect(repository, codebase);
  const findings = findDiscrepancies(files, detection, options.domains);
  const isOffered = options.apply !== undefined && findings.some(({ edit }) => edit);
  if (isOffered) dialog.show(previewLines(findings.map(discrepancyOf)));
  const approved = isOffered ? approve(findings, dialog.ask, options.apply === "ask" ? undefined : options.apply) : [];

  const now = ports.clock.now();
  const changes = [...Map.groupBy(approved, ({ file }) => file)]
    .map(([file, found]) => ({ file, edits: compatible(found.map(({ edit }) => edit!)) }));
  const made = new Set(changes.flatMap(({ edits }) => edits));
  const isMade = ({ edit }: Finding) => [edit, edit?.otherwise].some((way) => way && made.has(way));
  const discrepancies = findings.map((finding) => ({
    ...discrepancyOf(finding),
    ...isOffered && { outcome: outcomeOf(finding, isMade(finding)) },
  }));
  const names = files.map(({ name }) => name);
  const result: Reconciliation = {
    version: 1,
    files: names,
    skipped,
    discrepancies,
    lessons: lessonsOf(discrepancies, files, detection, options.domains),
    written: [],
  };
  const amendments: Amendment[] = changes.map(({ file, edits }) => ({
    ...placeOf(file),
    before: file.bytes,
    after: edited(file, edits, dateOf(now)),
  }));
  if (output && files.length > 0) {
    const commit = repository.git && headCommit(repository.git);
    const after = new TextEncoder().encode(reportText(result, { now, commit, domains: options.domains }));
    amendments.push({ place: "output", path: REPORT_PATH, before: earlierReport, after });
  }
  const passed = options.failOn && !discrepancies.some(({ severity }) => isAtLeast(severity, options.failOn!));
  return { ...result, written: await write(amendments, ports), passed };
}

/** Writes the context files that are not there yet. It checks none. */
export async function initialise(codebase: Codebase, ports: ReconcilePorts): Promise<Reconciliation> {
  const homes = { ...ports, repository: ports.repository.files };
  const { home, path: folder } = contextFolder(homes);
  const existing = seedsIn(homes[home]!, folder);
  const texts = Object.entries(firstContextFiles(detect(ports.repository, codebase), dateOf(ports.clock.now())));
  const amendments = texts.filter(([kind]) => !existing.some((name) => seedKindOf(name) === kind)).map((
    [kind, text],
  ) => ({
    ...placeOf({ home, path: joinPath(folder, `${kind}.md`) }),
    after: new TextEncoder().encode(text),
  }));
  const skipped = existing.map((name) => ({ path: joinPath(folder, name), reason: "it exists already" }));
  const written = await write(amendments, ports);
  return { version: 1, files: [], skipped, discrepancies: [], lessons: [], written };
}

function isAtLeast(severity: Severity, least: Severity): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(least);
}

function outcomeOf({ issue }: Finding, isMade: boolean): Discrepancy["outcome"] {
  if (ISSUES[issue].change === "STALE") return isMade ? "removed" : "kept";
  return isMade ? "applied" : "skipped";
}

function placeOf({ home, path }: FileLocation): Pick<Amendment, "place" | "path"> {
  return home === "context" ? { place: "context", path } : { path };
}

function readReport(output: NamedFolder): Uint8Array | undefined {
  const before = output.stat(REPORT_PATH) && output.read(REPORT_PATH);
  if (before && !decodeText(before).startsWith(REPORT_MARK)) {
    const name = JSON.stringify(`${output.label}/${REPORT_PATH}`);
    throw new InputError(`${name} was not written by plumb; move it, or choose another folder with -o`);
  }
  return before;
}

async function write(amendments: Amendment[], { amend, context, output }: ReconcilePorts): Promise<string[]> {
  if (amendments.length > 0) await amend(amendments);
  return amendments.map(({ place, path }) =>
    place ? `${(place === "context" ? context : output)!.label}/${path}` : path
  );
}

function dateOf(now: Date): string {
  return now.toISOString().slice(0, 10);
}
