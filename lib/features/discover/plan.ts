/** What a run is going to observe, worked out from its input files alone. */

import { InputError } from "../../base/errors.ts";
import { sha256 } from "../../base/hash.ts";
import { type InputFile, readJsonInput } from "../../text/json_input.ts";
import { RUN_BOUNDS } from "./bounds.ts";
import { cohortSchema, type Pin, pinsOfShard, type Shard } from "./cohort.ts";
import { DEFAULT_POLICY, policySchema } from "./policy.ts";
import { type Inputs, type Report, reportSchema } from "./report.ts";

/** What the user named. Without `config`, the repository at `path` is observed. */
export interface Request {
  /** Absolute. */
  path: string;
  config?: InputFile;
  policy?: InputFile;
  shard?: Shard;
  /** The run to repeat. It gives the policy and the shard, unless they are named. */
  earlier?: Report;
}

export interface PlannedCase {
  id: string;
  repository: string;
  /** The pin. That of a local repository is known only once it is read. */
  source_sha: string | null;
  status: "planned";
}

export interface Plan extends Inputs {
  version: 1;
  status: "planned";
  complete: false;
  verified: false;
  bounds: { workers: number; run_ms: number; clone_ms: number; observation_ms: number };
  cases: PlannedCase[];
}

const LONGEST_NAME = 60;

/** Validates the inputs, or throws an `InputError` with the place of the fault. */
export function planOf(request: Request): Plan {
  const { workers, run, clone, observation } = RUN_BOUNDS;
  const { path, earlier, shard = earlier?.shard } = request;
  const policy = request.policy ? readJsonInput(request.policy, policySchema) : earlier?.policy ?? DEFAULT_POLICY;
  const pins = request.config && readPins(request.config);
  const plan: Plan = {
    version: 1,
    policy_sha256: sha256(JSON.stringify(policy)),
    config_sha256: sha256(JSON.stringify(pins ?? { path })),
    source: pins ? "cohort" : "path",
    ...shard && { shard },
    status: "planned",
    complete: false,
    verified: false,
    bounds: { workers, run_ms: run, clone_ms: clone, observation_ms: observation },
    cases: pins
      ? pinsOfShard(pins, shard).map(caseOf)
      : [{ id: "local", repository: path, source_sha: null, status: "planned" }],
    policy,
  };
  if (earlier) expectSameSource(earlier, plan);
  return plan;
}

/** The pins of a cohort's file. */
export function readPins(config: InputFile): Pin[] {
  return readJsonInput(config, cohortSchema);
}

/** A report that an earlier run wrote. */
export function readReport(file: InputFile): Report {
  return readJsonInput(file, reportSchema);
}

/** The id reads as the repository's name, and its digest keeps it apart from that of any other pin. */
function caseOf({ url, commit }: Pin): PlannedCase {
  const name = new URL(url).pathname.toLowerCase().replace(/\.git$/, "").split(/[^a-z\d]+/).filter(Boolean).join("-");
  const id = [name.slice(0, LONGEST_NAME), sha256(`${url}#${commit}`).slice(0, 12)].filter(Boolean).join("-");
  return { id, repository: url, source_sha: commit, status: "planned" };
}

function expectSameSource(earlier: Report, plan: Plan): void {
  if (earlier.source === "path" && plan.source === "cohort") {
    throw new InputError("The report to replay is of a local repository; leave out --config");
  }
  if (earlier.source === "cohort" && earlier.config_sha256 !== plan.config_sha256) {
    const cause = plan.source === "cohort" ? "another cohort" : "a cohort, which needs the network";
    throw new InputError(`The report to replay is of ${cause}; name its cohort with --config`);
  }
}
