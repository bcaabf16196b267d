import { folderOf } from "../../base/paths.ts";
import type { Tree } from "../../text/data/tree.ts";
import { readYamlMapping } from "../../text/data/yaml.ts";
import type { CatalogFacts } from "../types.ts";

/** Reads the tasks of `Taskfile.yml` that are not internal. */
export function catalog(path: string, text: string): CatalogFacts {
  const listed = readYamlMapping(path, text).get("tasks").entries;
  const tasks = listed.filter(([, task]) => task.get("internal").text !== "true").map(([name, task]) => ({
    runner: "task",
    name,
    body: stepsOf(task).join(" && ") || undefined,
    description: task.get("desc").text,
    folder: folderOf(path),
    cite: task.cite,
  }));
  return { tasks };
}

function stepsOf(task: Tree): string[] {
  const commands = task.get("cmds").or(task.get("cmd")).or(task);
  const calls = (other: Tree) => other.texts.map((name) => `task ${name}`);
  return [
    ...task.get("deps").items.flatMap((other) => calls(other.get("task").or(other))),
    ...[commands, ...commands.items].flatMap((step) => step.get("cmd").or(step).text ?? calls(step.get("task"))),
  ];
}
