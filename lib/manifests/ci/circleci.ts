import type { Tree } from "../../text/data/tree.ts";
import { readYamlMapping } from "../../text/data/yaml.ts";
import type { CatalogFacts, CiStep } from "../types.ts";
import { imageOf, stepsOf } from "./steps.ts";

const SYSTEM = "CircleCI";

/** Reads `.circleci/config.yml`. A step that names a command of the file runs that command's own steps. */
export function catalog(path: string, text: string): CatalogFacts {
  const config = readYamlMapping(path, text);
  const jobs = config.get("jobs").entries;
  const called = (step: Tree) => config.get("commands", step.text ?? step.entries[0]?.[0] ?? "", "steps").items;
  return {
    jobs: jobs.map(([name, job]) => ({
      system: SYSTEM,
      name,
      triggers: [],
      steps: job.get("steps").items.flatMap((step) => [step, ...called(step)]).flatMap(runBy),
      cite: job.head,
    })),
    resources: [...jobs, ...config.get("executors").entries].flatMap(([, holder]) => holder.get("docker").items)
      .flatMap((container) => imageOf(SYSTEM, container)),
  };
}

function runBy(step: Tree): CiStep[] {
  const run = step.get("run");
  return stepsOf(run.get("command").or(run), run.get("working_directory").text);
}
