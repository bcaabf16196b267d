import { folderOf } from "../../base/paths.ts";
import { readToml } from "../../text/data/toml.ts";
import type { Tree } from "../../text/data/tree.ts";
import { packageAt } from "../package.ts";
import type { CatalogFacts, DeclaredEntry, Dependency, Inclusion, PackageWorkspace, Task, Tool } from "../types.ts";
import {
  commandEntry,
  groupedRequirements,
  normalName,
  requirementsIn,
  sourceRootsOf,
  tabledRequirements,
} from "./requirement.ts";
import { toxTomlTasks } from "./tox.ts";

/** Tools whose table shows that they install the project. Those of Hatch and PDM may only configure a build. */
const MANAGER_TABLES = [["uv"], ["poetry"], ["pdm", "dev-dependencies"], ["pdm", "scripts"], ["hatch", "envs"]];

/** Reads `pyproject.toml`: the standard tables, and those of the common build and workflow tools. */
export function catalog(path: string, text: string): CatalogFacts {
  const document = readToml(path, text);
  const project = document.get("project"), tool = document.get("tool");
  const field = (key: string) => project.get(key).or(tool.get("poetry", key));
  return {
    package: packageAt("pypi", path, {
      name: field("name").or(tool.get("flit", "metadata", "module")).cited,
      version: field("version").cited,
      description: field("description").cited,
      license: field("license").get("text").or(field("license")).cited,
      isPrivate: field("classifiers").texts.some((classifier) => classifier.startsWith("Private ::")) ||
        tool.get("uv", "package").text === "false" || tool.get("poetry", "package-mode").text === "false",
      entries: [field("scripts"), project.get("gui-scripts"), tool.get("flit", "scripts")].flatMap(commandsOf),
      sourceRoots: declaredSourceRoots(tool),
      dependencies: dependenciesOf(document),
      includes: inclusionsOf(tool.get("setuptools", "dynamic")),
    }),
    workspace: workspaceOf(tool.get("uv", "workspace")),
    tasks: tasksOf(tool),
    tools: toolsOf(document),
  };
}

function commandsOf(scripts: Tree): DeclaredEntry[] {
  return scripts.entries.flatMap(([name, script]) =>
    script.get("callable").or(script).texts.map((target) => commandEntry(name, target, script.cite))
  );
}

function declaredSourceRoots(tool: Tree): string[] {
  const hatchBuilds = [tool.get("hatch", "build"), tool.get("hatch", "build", "targets", "wheel")];
  return sourceRootsOf([
    ...tool.get("setuptools", "package-dir", "").texts,
    ...tool.get("setuptools", "packages", "find", "where").texts,
    ...tool.get("poetry", "packages").items.flatMap((item) => item.get("from").texts),
    ...tool.get("pdm", "build", "package-dir").texts,
    ...tool.get("uv", "build-backend", "module-root").texts,
    ...tool.get("maturin", "python-source").texts,
    ...hatchBuilds.flatMap((build) => [...build.get("sources").texts, ...build.get("packages").texts.map(folderOf)]),
  ]);
}

function dependenciesOf(document: Tree): Dependency[] {
  const project = document.get("project"), tool = document.get("tool"), poetry = tool.get("poetry");
  const localSources = tool.get("uv", "sources").entries
    .filter(([, source]) => source.get("workspace").or(source.get("path")).exists);
  const localNames = new Set(localSources.map(([name]) => normalName(name)));
  return [
    ...requirementsIn(project.get("dependencies").or(tool.get("flit", "metadata", "requires")), "runtime"),
    ...tabledRequirements(poetry.get("dependencies"), "runtime"),
    ...groupedRequirements(project.get("optional-dependencies").or(tool.get("flit", "metadata", "requires-extra")))
      .map((extra) => ({ ...extra, scope: `extra:${extra.scope}` })),
    ...groupedRequirements(document.get("dependency-groups")),
    ...groupedRequirements(tool.get("pdm", "dev-dependencies")),
    ...requirementsIn(tool.get("uv", "dev-dependencies"), "dev"),
    ...tabledRequirements(poetry.get("dev-dependencies"), "dev"),
    ...poetry.get("group").entries.flatMap(([name, group]) => tabledRequirements(group.get("dependencies"), name)),
    ...tool.get("hatch", "envs").entries.flatMap(([name, environment]) =>
      ["dependencies", "extra-dependencies"]
        .flatMap((key) => requirementsIn(environment.get(key), name === "default" ? "dev" : name))
    ),
    ...requirementsIn(document.get("build-system", "requires"), "build"),
  ].map((dependency) => localNames.has(normalName(dependency.name)) ? { ...dependency, isLocal: true } : dependency);
}

function inclusionsOf(dynamic: Tree): Inclusion[] {
  const filesOf = (field: Tree, scope: string) => field.get("file").texts.map((path) => ({ path, scope }));
  return [
    ...filesOf(dynamic.get("dependencies"), "runtime"),
    ...dynamic.get("optional-dependencies").entries.flatMap(([extra, field]) => filesOf(field, `extra:${extra}`)),
  ];
}

function workspaceOf(table: Tree): PackageWorkspace | undefined {
  if (!table.exists) return undefined;
  const members = [...table.get("members").texts, ...table.get("exclude").texts.map((glob) => `!${glob}`)];
  return { ecosystem: "pypi", members, sharedVersions: [], cite: table.cite };
}

function tasksOf(tool: Tree): Task[] {
  return [
    ...scriptTasks("pdm run", tool.get("pdm", "scripts")),
    ...scriptTasks("poe", tool.get("poe", "tasks")),
    ...scriptTasks("task", tool.get("taskipy", "tasks")),
    ...tool.get("hatch", "envs").entries.flatMap(([name, environment]) =>
      scriptTasks("hatch run", environment.get("scripts"), name === "default" ? "" : `${name}:`)
    ),
    ...toxTomlTasks(tool.get("tox")),
  ];
}

/** Names that start with an underscore hold settings or private steps. */
function scriptTasks(runner: string, scripts: Tree, prefix = ""): Task[] {
  return scripts.entries.filter(([name]) => !name.startsWith("_")).map(([name, script]) => {
    const steps = ["shell", "call", "script", "composite", "sequence"].flatMap((key) => script.get(key).texts);
    return {
      runner,
      name: prefix + name,
      body: script.get("cmd").texts.join(" ") || [...script.texts, ...steps].join(" && "),
      description: script.get("help").text,
      folder: folderOf(script.cite.path),
      cite: script.cite,
    };
  });
}

function toolsOf(document: Tree): Tool[] {
  const tool = document.get("tool");
  const python = document.get("project", "requires-python").or(tool.get("poetry", "dependencies", "python"));
  return [
    ...python.texts.map((version) => ({ name: "python", version, cite: python.cite })),
    ...tool.entries.map(([name, table]): Tool => {
      const installs = MANAGER_TABLES.some((keys) => keys[0] === name && tool.get(...keys).exists);
      return { name, manages: installs ? "pypi" : undefined, cite: table.head };
    }),
  ];
}
