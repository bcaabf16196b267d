/** The variables that GitHub Actions, GitLab CI and CircleCI set, at whatever level. */

import { readYaml } from "../../text/data/yaml.ts";
import type { EnvMention } from "./types.ts";
import { valuesOf, variablesSetBy } from "./yaml_variables.ts";

export function read(path: string, text: string): EnvMention[] {
  const key = path.includes(".github/") ? "env" : path.includes(".circleci/") ? "environment" : "variables";
  const blocks = new Map(valuesOf(readYaml(path, text)).map((value) => [value.get(key).content, value.get(key)]));
  return [...blocks.values()].flatMap((block) => variablesSetBy(block, "ci"));
}
