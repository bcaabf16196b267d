import { countBy, memoize } from "../base/collections.ts";
import { folderOf, joinPath, nameOf } from "../base/paths.ts";
import { CONVENTIONS } from "./conventions.ts";
import type { Purpose, Role } from "./types.ts";

const FEWEST_BENCHMARKS = 3;

/** What the folders above a file say about it. */
export interface Zone {
  role?: Role;
  purpose?: Purpose;
  /** Whether `role` and `purpose` hold for code alone, as in `scripts/`, whose README is still a doc. */
  codeOnly?: boolean;
  /** Inside a source root or a Python package. */
  inSource?: boolean;
  /** Where folder names spell a package. */
  inPackageTree?: boolean;
}

/** Gives the zone of any folder in a codebase that holds `paths`. */
export function zoneFinder(paths: ReadonlySet<string>): (folder: string) => Zone {
  const suites = benchmarkFolders([...paths]);
  const zoneOf: (folder: string) => Zone = memoize((folder: string) => {
    if (folder === "") return {};
    const parent = zoneOf(folderOf(folder));
    if (suites.has(folder) && parent.purpose === undefined) return { ...parent, purpose: "benchmark" };
    if (parent.inPackageTree || parent.purpose === "fixture") return parent;

    const isProduct = parent.inSource || CONVENTIONS.workspaceFolders.has(nameOf(folderOf(folder)));
    const rule = CONVENTIONS.folders.find((rule) => !(rule.outsideSource && isProduct) && rule.path.test(`/${folder}`));
    // The outermost role stands, so that the tests of an example are a part of that example.
    const applies = rule && (parent.role === undefined || (parent.role === "test" && rule.purpose === "fixture"));
    const { role, purpose, codeOnly } = applies ? rule : parent;
    return {
      role,
      purpose,
      codeOnly,
      inSource: CONVENTIONS.sourceRoots.has(nameOf(folder)) || paths.has(joinPath(folder, "__init__.py")) ||
        (parent.inSource && !paths.has(joinPath(folder, "package.json"))),
      inPackageTree: CONVENTIONS.packageTrees.test(`/${folder}`),
    };
  });
  return zoneOf;
}

/** The folders that mostly hold benchmarks. The other files in them are what those need. */
function benchmarkFolders(paths: readonly string[]): Set<string> {
  const named = countBy(paths.filter((path) => CONVENTIONS.benchmarkClasses.test(path)), folderOf);
  if (named.size === 0) return new Set();
  const sizes = countBy(paths, folderOf);
  const suites = [...named].filter(([folder, count]) => count >= FEWEST_BENCHMARKS && 2 * count > sizes.get(folder)!);
  return new Set(suites.map(([folder]) => folder));
}
