import type { Cited } from "../../base/cite.ts";
import { readIni } from "../../text/data/ini.ts";
import type { Tree } from "../../text/data/tree.ts";
import { packageAt } from "../package.ts";
import type { CatalogFacts, Package } from "../types.ts";
import { listedCommands, requirementsIn, sourceRootsOf } from "./requirement.ts";
import { configuredTools } from "./tox.ts";

/** Reads `setup.cfg`, which may hold only the settings of tools. */
export function catalog(path: string, text: string): CatalogFacts {
  const config = readIni(path, text);
  const python = literal(config.get("options", "python_requires"));
  return {
    package: config.get("metadata").or(config.get("options")).exists ? packageOf(path, config) : undefined,
    tools: [
      ...configuredTools(config),
      ...python ? [{ name: "python", version: python.value, cite: python.cite }] : [],
    ],
  };
}

function packageOf(path: string, config: Tree): Package {
  const metadata = config.get("metadata"), options = config.get("options");
  const lists = [
    { scope: "runtime", list: options.get("install_requires") },
    ...config.get("options.extras_require").entries.map(([extra, list]) => ({ scope: `extra:${extra}`, list })),
    { scope: "test", list: options.get("tests_require") },
    { scope: "build", list: options.get("setup_requires") },
  ];
  return packageAt("pypi", path, {
    name: literal(metadata.get("name")),
    version: literal(metadata.get("version")),
    description: literal(metadata.get("description")),
    license: literal(metadata.get("license")),
    entries: ["console_scripts", "gui_scripts"].flatMap((key) =>
      listedCommands(config.get("options.entry_points", key))
    ),
    sourceRoots: sourceRootsOf([
      ...options.get("package_dir").texts.filter((line) => line.startsWith("=")).map((line) => line.slice(1).trim()),
      ...config.get("options.packages.find", "where").texts,
    ]),
    dependencies: lists.flatMap(({ list, scope }) => requirementsIn(list, scope)),
    includes: lists.flatMap(({ list, scope }) => filesOf(list).map((path) => ({ path, scope }))),
  });
}

/** A value that is written out, not taken from a file or an attribute. */
function literal(value: Tree): Cited<string> | undefined {
  const text = value.texts.join(" ");
  return text === "" || /^(?:attr|file):/.test(text) ? undefined : { value: text, cite: value.cite };
}

function filesOf(list: Tree): string[] {
  const text = list.texts.join(",");
  return text.startsWith("file:") ? text.slice("file:".length).split(",").map((path) => path.trim()) : [];
}
