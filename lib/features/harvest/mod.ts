/** A harvest from end to end: gather the docs, mine each lane, curate the reports. */

import type { Codebase } from "../../analyses/codebase.ts";
import { once } from "../../base/collections.ts";
import { FileError, InputError } from "../../base/errors.ts";
import type { OutputFolder, Repository } from "../../base/ports.ts";
import type { FactReader } from "../../facts/types.ts";
import { headCommit } from "../../git/head.ts";
import type { InputFile } from "../../text/json_input.ts";
import type { Progress } from "../../workspace/progress.ts";
import type { Opportunity } from "./candidate.ts";
import { curate } from "./curate.ts";
import { inspectCodebase, type InspectedCode } from "./detectors/inspected_code.ts";
import { gatherLanes, readDoc, type Shelf } from "./gather.ts";
import { repairsIn } from "./history.ts";
import { type Lane, type Manifest, parseCandidates, parseManifest } from "./input.ts";
import { lensOf, mineLane } from "./lane.ts";
import { docNamedIn, type Lens } from "./pointers.ts";
import { type Curation, LANE_CAP, type LaneReport, reportOf } from "./reports.ts";
import { resolvePointer } from "./site.ts";
import { store, type Stored } from "./store.ts";

export interface HarvestRequest {
  /** Without it, the docs are in `docs/learned/`. */
  shelf?: Shelf;
  manifest?: InputFile;
  candidates?: InputFile;
  largeFile: number;
}

export interface HarvestPorts {
  repository: Repository;
  codebase(): Promise<Codebase>;
  reader: FactReader;
  progress?: Progress;
  /** Without it, nothing is stored. */
  output?: OutputFolder;
}

export type Harvest = Curation & Stored;

/** A lane with its docs read, and why any could not be. */
interface OpenLane {
  id: string;
  docs: Lens[];
  failures: string[];
}

const USUAL_SHELF: Shelf = { prefix: "docs/learned" };
/** For supplied candidates that belong to no doc. A gathered lane's id ends in a number, so it is never this. */
const SPARE_LANE = "candidates";

/** The report of the one lane whose id is exactly `id`. It is empty when there is no such lane. */
export async function harvestLane(id: string, request: HarvestRequest, ports: HarvestPorts): Promise<LaneReport> {
  const { manifest, supplied } = readInputs(request, ports.repository);
  const lane = manifest.lanes.find((lane) => lane.id === id);
  if (!lane) return reportOf([]);
  const inspected = await takeSurvey(request, ports);
  const { docs, failures } = openLane(lane, inspected, request, ports.repository);
  for (const failure of failures) ports.progress?.warn(failure);
  return reportOf(mineLane({ inspected, repairs: repairsIn(ports.repository) }, docs, supplied));
}

/** Mines every lane, and stores the objective that comes of it. */
export async function harvestAll(request: HarvestRequest, ports: HarvestPorts): Promise<Harvest> {
  const { manifest, supplied } = readInputs(request, ports.repository);
  const inspected = await takeSurvey(request, ports);
  const ground = { inspected, repairs: repairsIn(ports.repository) };
  const opened = manifest.lanes.map((lane) => openLane(lane, inspected, request, ports.repository));
  const spare: OpenLane = { id: SPARE_LANE, docs: [], failures: [] };
  const shares = Map.groupBy(supplied, (candidate) => laneFor(candidate, opened, inspected) ?? spare);
  const lanes = [...opened, ...shares.has(spare) ? [spare] : []]
    .map((lane) => ({ ...lane, ranked: mineLane(ground, lane.docs, shares.get(lane) ?? []) }));

  const pointedTo = new Set(
    opened.flatMap(({ docs }) => docs).flatMap(({ pointers }) => pointers.flatMap(({ site }) => site.cites))
      .map(({ path }) => path),
  );
  const curation: Curation = {
    commit_sha: commitOf(ports.repository),
    objective: curate(inspected.codebase, lanes.flatMap(({ ranked }) => ranked.slice(0, LANE_CAP))),
    lanes: lanes.map(({ id, docs, ranked }) => {
      const { opportunities, omitted_count } = reportOf(ranked);
      return { id, docs: docs.length, reported: opportunities.length, omitted_count };
    }),
    failed_lanes: lanes.flatMap(({ id, failures }) => failures.length > 0 ? [{ id, reason: failures.join("; ") }] : []),
    uninspected_files: inspected.uninspected.filter((path) => pointedTo.has(path)).length,
  };
  const stored = ports.output && store(ports.output, curation, request.manifest ? undefined : manifest);
  return { ...curation, ...stored ?? { written: [], removed: [] } };
}

/** Comes before the codebase is read, so that bad input fails at once. */
function readInputs(request: HarvestRequest, repository: Repository): { manifest: Manifest; supplied: Opportunity[] } {
  const supplied = request.candidates ? parseCandidates(request.candidates) : [];
  if (request.manifest) return { manifest: parseManifest(request.manifest), supplied };
  const { shelf = USUAL_SHELF } = request;
  const exists = shelf.folder !== undefined || repository.files.stat(shelf.prefix)?.kind === "folder";
  const lanes = exists ? gatherLanes(repository.files, shelf) : [];
  if (lanes.length === 0 && !request.candidates) {
    const looked = JSON.stringify(shelf.folder ? shelf.prefix : `${repository.folderName}/${shelf.prefix}`);
    const lack = exists ? "no Markdown to mine in" : "no docs folder at";
    throw new InputError(`There is ${lack} ${looked}; name a folder of Markdown with --docs`);
  }
  return { manifest: { schema_version: "1", commit_sha: commitOf(repository), lanes }, supplied };
}

function commitOf({ git }: Repository): string | null {
  return (git && headCommit(git)) ?? null;
}

async function takeSurvey({ largeFile }: HarvestRequest, ports: HarvestPorts): Promise<InspectedCode> {
  const codebase = await ports.codebase();
  ports.progress?.step("Inspecting");
  return inspectCodebase(codebase, ports.reader, largeFile);
}

function openLane(
  { id, docs }: Lane,
  inspected: InspectedCode,
  request: HarvestRequest,
  { files }: Repository,
): OpenLane {
  const lane: OpenLane = { id, docs: [], failures: [] };
  for (const path of new Set(docs.map(({ path }) => path))) {
    try {
      lane.docs.push(lensOf(inspected, path, readDoc(files, request.shelf ?? USUAL_SHELF, path)));
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      lane.failures.push(`${path} was not read: ${error.reason}`);
    }
  }
  return lane;
}

/** The lane of the doc that a candidate's evidence names, or else the first that points to its site. */
function laneFor(
  { evidence, pointer }: Opportunity,
  lanes: OpenLane[],
  { codebase }: InspectedCode,
): OpenLane | undefined {
  const site = once(() => resolvePointer(codebase, pointer));
  const having = (test: (doc: Lens) => boolean) => lanes.find(({ docs }) => docs.some(test));
  const named = docNamedIn(evidence, lanes.flatMap(({ docs }) => docs.map(({ path }) => path)));
  return having(({ path }) => path === named) ??
    having(({ pointers }) => pointers.some((other) => other.site.pointer === site()?.pointer));
}
