import { commonFields, packageAt } from "../package.ts";
import { readPythonCall } from "../readers/python_call.ts";
import type { CatalogFacts, Report } from "../types.ts";
import { listedCommands, requirementsIn, sourceRootsOf } from "./requirement.ts";

const DEPENDENCY_FIELDS = ["install_requires", "extras_require"];

/** Reads the literal arguments of `setup()` in `setup.py`, which is never run. */
export function catalog(path: string, text: string, report: Report): CatalogFacts {
  // Many a module is called setup.py without being a build script.
  if (!/\b(?:setuptools|distutils|skbuild)\b/.test(text)) return {};
  const setup = readPythonCall(path, text, "setup");
  if (!setup.exists) return {};
  for (const field of DEPENDENCY_FIELDS) {
    const { content, cite } = setup.get(field);
    if (content === null) report(cite.start, `${field} is computed, so its dependencies are unknown`);
  }
  const python = setup.get("python_requires");
  return {
    package: packageAt("pypi", path, {
      ...commonFields(setup),
      entries: ["console_scripts", "gui_scripts"].flatMap((group) => listedCommands(setup.get("entry_points", group))),
      sourceRoots: sourceRootsOf(setup.get("package_dir", "").texts),
      dependencies: [
        ...requirementsIn(setup.get("install_requires"), "runtime"),
        ...setup.get("extras_require").entries
          .flatMap(([extra, list]) => requirementsIn(list, extra.startsWith(":") ? "runtime" : `extra:${extra}`)),
        ...requirementsIn(setup.get("tests_require"), "test"),
        ...requirementsIn(setup.get("setup_requires"), "build"),
      ],
    }),
    tools: [
      { name: "setuptools", cite: setup.head },
      ...python.texts.map((version) => ({ name: "python", version, cite: python.cite })),
    ],
  };
}
