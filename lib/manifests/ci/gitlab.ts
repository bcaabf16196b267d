import { firstOf } from "../../base/collections.ts";
import type { Tree } from "../../text/data/tree.ts";
import { readYamlMapping } from "../../text/data/yaml.ts";
import type { CatalogFacts } from "../types.ts";
import { imageOf, stepsOf } from "./steps.ts";

const SYSTEM = "GitLab CI";
const SETTINGS = new Set(["default", "include", "stages", "variables", "workflow", "image", "services", "cache"]);
const LONGEST_LINEAGE = 20;

/** Reads `.gitlab-ci.yml`. A job takes what it lacks from the jobs that it extends, then from the defaults. */
export function catalog(path: string, text: string): CatalogFacts {
  // Without its tag, a reference would read as a list of commands.
  const file = readYamlMapping(path, text.replace(/!reference \[[^\]\n]{0,200}\]/g, "[]"));
  const jobs = file.entries.filter(([name]) => !name.startsWith(".") && !SETTINGS.has(name)).flatMap(([name, job]) => {
    const lineage = [...lineageOf(job, file), file.get("default"), file];
    const field = (key: string) => firstOf(lineage, (one) => one.get(key).exists ? one.get(key) : undefined) ?? [];
    if (job.entries.length === 0) return [];
    const steps = ["before_script", "script"].flatMap(field).flatMap((script) => stepsOf(script));
    return { system: SYSTEM, name, triggers: [], steps, cite: job.head };
  });
  const holders = [file, ...file.entries.map(([, value]) => value)];
  const images = holders.flatMap((holder) => [holder.get("image"), ...holder.get("services").items]);
  return { jobs, resources: images.flatMap((image) => imageOf(SYSTEM, image)) };
}

function lineageOf(job: Tree, file: Tree): Tree[] {
  const lineage = new Set([job]);
  for (const member of lineage) {
    if (lineage.size > LONGEST_LINEAGE) break;
    for (const name of member.get("extends").texts.toReversed()) lineage.add(file.get(name));
  }
  return [...lineage];
}
