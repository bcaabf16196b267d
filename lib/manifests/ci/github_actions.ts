import { folderOf } from "../../base/paths.ts";
import type { Tree } from "../../text/data/tree.ts";
import { readYamlMapping } from "../../text/data/yaml.ts";
import type { CatalogFacts, Tool } from "../types.ts";
import { imageOf, stepsOf } from "./steps.ts";

const SYSTEM = "GitHub Actions";

/** Reads a workflow. GitHub runs only those at the root of the repository. */
export function catalog(path: string, text: string): CatalogFacts {
  if (folderOf(path) !== ".github/workflows") return {};
  const workflow = readYamlMapping(path, text);
  const jobs = workflow.get("jobs").entries, on = workflow.get("on");
  const triggers = [...on.texts, ...on.entries.map(eventOf)];
  const folderIn = (holder: Tree) => holder.get("defaults", "run", "working-directory");
  return {
    jobs: jobs.map(([name, job]) => ({
      system: SYSTEM,
      name,
      triggers,
      steps: job.get("steps").items.flatMap((step) =>
        stepsOf(step.get("run"), step.get("working-directory").or(folderIn(job)).or(folderIn(workflow)).text)
      ),
      cite: job.head,
    })),
    resources: jobs.flatMap(([, job]) => [job.get("container"), ...job.get("services").entries.map(([, one]) => one)])
      .flatMap((holder) => imageOf(SYSTEM, holder)),
    tools: jobs.flatMap(([, job]) => job.get("steps").items).flatMap(runtimeOf),
  };
}

/** A push that is filtered by tags alone never starts on a branch. */
function eventOf([event, filter]: [string, Tree]): string {
  return event === "push" && filter.get("tags").exists && !filter.get("branches").exists ? "tag" : event;
}

/** The version that a setup action is given in so many words: `node-version: 22`. */
function runtimeOf(step: Tree): Tool[] {
  return step.get("with").entries.flatMap(([key, { text = "", cite }]) => {
    const name = /^(node|python|go|java|ruby|php|dotnet|deno|bun|swift)-version$/.exec(key)?.[1];
    return name && /^v?\d[\w.]*$/.test(text) ? { name, version: text, cite } : [];
  });
}
