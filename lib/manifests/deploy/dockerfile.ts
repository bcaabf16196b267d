import { continuedLines } from "../readers/continued_lines.ts";
import type { CatalogFacts, Resource } from "../types.ts";
import { expanded } from "../variables.ts";
import { defaultImage } from "./image.ts";

const VARIABLE = /\$\{(\w{1,100})(?::?-[^{}]{0,200})?\}|\$(\w+)/g;

/** Reads the stages of a Dockerfile. Build arguments have their defaults. */
export function catalog(path: string, text: string): CatalogFacts {
  const stages: Resource[] = [], names = new Set<string>();
  const defaults = new Map<string, string>();
  let heredoc: string | undefined;
  for (const { text: line, cite } of continuedLines(path, text)) {
    if (heredoc) {
      if (line.trim() === heredoc) heredoc = undefined;
      continue;
    }
    const [instruction, ...words] = line.trim().split(/\s+/).filter((word) => !word.startsWith("--"));
    const verb = instruction?.toUpperCase();
    if (verb === "RUN" || verb === "COPY") heredoc = /(?<!<)<<-?["']?([A-Za-z_]\w*)/.exec(line)?.[1];
    else if (verb === "EXPOSE") stages.at(-1)?.ports?.push(words.join(" "));
    else if (verb === "ARG" && stages.length === 0) {
      for (const [name, value] of words.map((word) => word.replace(/["']/g, "").split("="))) {
        if (value) defaults.set(name, value);
      }
    } else if (verb === "FROM" && (words.length === 1 || words[1]?.toUpperCase() === "AS")) {
      const base = defaultImage(expanded(words[0].replaceAll('"', ""), VARIABLE, defaults));
      const name = words.at(2);
      stages.push({
        system: "Docker",
        kind: "stage",
        name,
        image: names.has(base.toLowerCase()) ? undefined : base,
        ports: [],
        cite,
      });
      if (name) names.add(name.toLowerCase());
    }
  }
  return stages.length > 0 ? { resources: stages } : {};
}
