import { folderOf } from "../../base/paths.ts";
import { continuedLines } from "../readers/continued_lines.ts";
import type { CatalogFacts, Task } from "../types.ts";

const RECIPE = /^@?([A-Za-z_][\w-]*)(?: (?:[^:'"]|'[^']*'|"[^"]*"){0,500})?:(?!=)([^#]*)/;

/** `build`, or with arguments `(build "x")`. */
const NEEDED = /\([^()]*\)|[\w:-]+/g;

/** Reads the recipes of a justfile that are not private. */
export function catalog(path: string, text: string): CatalogFacts {
  const recipes: { task: Task; steps: string[] }[] = [];
  let open: typeof recipes[number] | undefined, description: string | undefined, isPrivate = false, isInString = false;
  for (const { text: line, cite } of continuedLines(path, text)) {
    const wasInString = isInString;
    if (line.split(/'''|"""|```/).length % 2 === 0) isInString = !isInString;
    if (wasInString) continue;
    if (line.trim() === "") description = undefined;
    else if (/^\s/.test(line)) {
      if (!open) continue;
      if (!/^@?#/.test(line.trim())) open.steps.push(line.trim().replace(/^[@-]+/, ""));
      open.task.cite.end = cite.end;
    } else if (line.startsWith("#")) description = line.slice(1).trim();
    else if (line.startsWith("[")) {
      isPrivate ||= /\bprivate\b/.test(line);
      description = /\bdoc\(["']([^"']*)/.exec(line)?.[1] ?? description;
    } else {
      const [, name, needs = ""] = RECIPE.exec(line) ?? [];
      const steps = (needs.match(NEEDED) ?? []).map((needed) => `just ${needed.replace(/^\(|\)$/g, "")}`);
      open = name && !isPrivate && !name.startsWith("_")
        ? { task: { runner: "just", name, description, folder: folderOf(path), cite: { ...cite } }, steps }
        : undefined;
      if (open) recipes.push(open);
      description = undefined;
      isPrivate = false;
    }
  }
  return { tasks: recipes.map(({ task, steps }) => ({ ...task, body: steps.join(" && ") || undefined })) };
}
