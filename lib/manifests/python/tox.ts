import { extensionOf, folderOf } from "../../base/paths.ts";
import { readIni } from "../../text/data/ini.ts";
import { readToml } from "../../text/data/toml.ts";
import type { Tree } from "../../text/data/tree.ts";
import type { CatalogFacts, Task, Tool } from "../types.ts";

/** Reads `tox.ini` and `tox.toml`. */
export function catalog(path: string, text: string): CatalogFacts {
  if (extensionOf(path) === ".toml") return { tasks: toxTomlTasks(readToml(path, text)) };
  const config = readIni(path, text);
  const tasks = config.entries.flatMap(([section, environment]) => {
    const name = /^testenv(?::([\w.-]+))?$/.exec(section);
    return name ? taskOf(name[1], environment, environment.get("commands").texts) : [];
  });
  return { tasks, tools: configuredTools(config) };
}

/** The environments of a tox configuration written in TOML. */
export function toxTomlTasks(tox: Tree): Task[] {
  const base = tox.get("env_run_base");
  return [...base.exists ? [[undefined, base] as const] : [], ...tox.get("env").entries].map(([name, environment]) =>
    taskOf(name, environment, environment.get("commands").items.map((command) => command.texts.join(" ")))
  );
}

/** The tools that have a section in an INI file: `[flake8]`, `[tool:pytest]`, `[coverage:run]`. */
export function configuredTools(config: Tree): Tool[] {
  return config.entries.map(([section, { cite }]) => ({ name: section.replace(/^tool:/, "").split(":")[0], cite }));
}

/** The base environment has no name: `py` runs it with the Python at hand. */
function taskOf(name = "py", environment: Tree, commands: string[]): Task {
  return {
    runner: "tox -e",
    name,
    body: commands.join(" && ").replaceAll("\\ && ", "") || undefined,
    description: environment.get("description").texts.join(" ") || undefined,
    folder: folderOf(environment.cite.path),
    cite: environment.cite,
  };
}
