import { folderOf } from "../../base/paths.ts";
import { readToml } from "../../text/data/toml.ts";
import { packageAt } from "../package.ts";
import type { CatalogFacts } from "../types.ts";
import { tabledRequirements } from "./requirement.ts";

const SETTINGS = new Set(["source", "requires", "scripts", "pipenv"]);
const SCOPES = new Map([["packages", "runtime"], ["dev-packages", "dev"]]);

/** Reads `Pipfile`. Every table that holds no settings is a category of packages. */
export function catalog(path: string, text: string): CatalogFacts {
  const pipfile = readToml(path, text);
  const python = pipfile.get("requires", "python_full_version").or(pipfile.get("requires", "python_version"));
  const dependencies = pipfile.entries.filter(([name]) => !SETTINGS.has(name))
    .flatMap(([name, table]) => tabledRequirements(table, SCOPES.get(name) ?? name));
  return {
    package: packageAt("pypi", path, { dependencies }),
    tasks: pipfile.get("scripts").entries
      .map(([name, { text, cite }]) => ({ runner: "pipenv run", name, body: text, folder: folderOf(path), cite })),
    tools: [
      { name: "pipenv", manages: "pypi", cite: pipfile.head },
      ...python.texts.map((version) => ({ name: "python", version, cite: python.cite })),
    ],
  };
}
