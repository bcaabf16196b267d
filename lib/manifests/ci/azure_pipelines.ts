import type { Tree } from "../../text/data/tree.ts";
import { readYamlMapping } from "../../text/data/yaml.ts";
import type { CatalogFacts, CiStep } from "../types.ts";
import { imageOf, stepsOf } from "./steps.ts";

const SYSTEM = "Azure Pipelines";

/** Reads `azure-pipelines.yml`, whose stages and jobs may be left out around a single one. Templates are not followed. */
export function catalog(path: string, text: string): CatalogFacts {
  const pipeline = readYamlMapping(path, text);
  const listed = [pipeline, ...pipeline.get("stages").items].flatMap((stage) => stage.get("jobs").items);
  const jobs = [pipeline, ...listed].filter((job) => job.get("steps").exists);
  const containers = [...jobs.map((job) => job.get("container")), ...pipeline.get("resources", "containers").items];
  return {
    jobs: jobs.map((job) => ({
      system: SYSTEM,
      name: job.get("job").text ?? "pipeline",
      triggers: [],
      steps: job.get("steps").items.flatMap(runBy),
      cite: job.get("job").or(job.get("steps")).head,
    })),
    resources: containers.flatMap((container) => imageOf(SYSTEM, container)),
  };
}

function runBy(step: Tree): CiStep[] {
  return [step, step.get("inputs")].flatMap((holder) =>
    ["script", "bash", "pwsh", "powershell"].flatMap((key) =>
      stepsOf(holder.get(key), holder.get("workingDirectory").text)
    )
  );
}
