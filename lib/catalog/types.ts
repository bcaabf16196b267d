import type { Cite, Cited } from "../base/cite.ts";

/** Where packages are published. Deno projects count as `npm`: both resolve modules as JavaScript does. */
export type Ecosystem = "npm" | "pypi" | "go";

/** A way into a package, as its manifest declares it. */
export interface DeclaredEntry {
  kind: "library" | "command";
  /** A subpath of `exports` (`.`, `./cors`, `./utils/*`), or the command's name. */
  name: string;
  /**
   * As written, one for each condition, in the manifest's order: paths from the package's root (`./dist/index.js`) or
   * `module:function`. Empty for a subpath that the manifest blocks with `null`.
   */
  targets: string[];
  cite: Cite;
}

/** Maps an import to another: `imports` of package.json and deno.json, a local `replace` of go.mod. */
export interface ImportAlias {
  pattern: string;
  targets: string[];
}

export interface Dependency {
  /** The name that the code imports it by, where an alias makes that differ from `name`. */
  alias?: string;
  name: string;
  /** The version or range as declared. */
  declared?: string;
  /** `runtime`, `dev`, `peer`, `optional`, `build`, `indirect`, or a group's own name. */
  scope: string;
  cite: Cite;
}

/** What one manifest declares. */
export interface Package {
  ecosystem: Ecosystem;
  manifest: string;
  /** The folder of the manifest. */
  root: string;
  /** For Go, the module path. */
  name?: Cited<string>;
  version?: Cited<string>;
  description?: Cited<string>;
  license?: Cited<string>;
  /** The manifest forbids publishing it. */
  isPrivate: boolean;
  entries: DeclaredEntry[];
  aliases: ImportAlias[];
  /** Folders below `root` that the manifest names as import roots, such as setuptools' `package-dir`. */
  sourceRoots: string[];
  dependencies: Dependency[];
}

/** What one manifest, lockfile or build file says, read alone. */
export interface CatalogFacts {
  package?: Package;
}

/** All manifests of a codebase, read together. */
export interface Catalog {
  /** By manifest path. Those of tests, fixtures and examples are among them. */
  packages: Package[];
}
