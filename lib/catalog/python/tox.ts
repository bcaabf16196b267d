import { folderOf } from "../../base/paths.ts";
import type { Tree } from "../readers/tree.ts";
import type { Task } from "../types.ts";

/** The environments of a tox configuration written in TOML. */
export function toxTomlTasks(tox: Tree): Task[] {
  return tox.get("env").entries.map(([name, environment]) => ({
    runner: "tox -e",
    name,
    body: environment.get("commands").items.map((command) => command.texts.join(" ")).join(" && "),
    description: environment.get("description").text,
    folder: folderOf(tox.cite.path),
    cite: environment.cite,
  }));
}
