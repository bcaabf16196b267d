/** The table of formats. A new one is a file that exports `catalog`, and a line here. */

import { messageOf } from "../base/errors.ts";
import { MalformedError } from "./readers/tree.ts";
import type { Cataloger, CatalogFacts } from "./types.ts";

/** The first pattern that matches the end of a path, from the start of a segment, picks the cataloger. */
const FORMATS: [pattern: RegExp, load: () => Promise<{ catalog: Cataloger }>][] = [
  [/package\.json/, () => import("./javascript/package_json.ts")],
  [/deno\.jsonc?|jsr\.json/, () => import("./javascript/deno_json.ts")],
  [/import[_-]?map\.json/, () => import("./javascript/import_map.ts")],
  [/pnpm-workspace\.yaml/, () => import("./javascript/pnpm_workspace.ts")],
  [/package-lock\.json|npm-shrinkwrap\.json/, () => import("./javascript/package_lock.ts")],
  [/pnpm-lock\.yaml/, () => import("./javascript/pnpm_lock.ts")],
  [/yarn\.lock/, () => import("./javascript/yarn_lock.ts")],
  [/bun\.lock/, () => import("./javascript/bun_lock.ts")],
  [/deno\.lock/, () => import("./javascript/deno_lock.ts")],
  [/pyproject\.toml/, () => import("./python/pyproject.ts")],
  [/setup\.cfg/, () => import("./python/setup_cfg.ts")],
  [/setup\.py/, () => import("./python/setup_py.ts")],
  [/Pipfile/, () => import("./python/pipfile.ts")],
  [/Pipfile\.lock/, () => import("./python/pipfile_lock.ts")],
  [/(?:uv|poetry|pdm)\.lock/, () => import("./python/toml_lock.ts")],
  [/tox\.(?:ini|toml)/, () => import("./python/tox.ts")],
  [/go\.mod/, () => import("./go/go_mod.ts")],
  [/go\.work/, () => import("./go/go_work.ts")],
  [/Cargo\.toml/, () => import("./rust/cargo_toml.ts")],
  [/Cargo\.lock/, () => import("./rust/cargo_lock.ts")],
  [/pom\.xml/, () => import("./jvm/pom.ts")],
  [/settings\.gradle(?:\.kts)?/, () => import("./jvm/gradle_settings.ts")],
  [/build\.gradle(?:\.kts)?/, () => import("./jvm/gradle_build.ts")],
  [/[^/]+\.versions\.toml/, () => import("./jvm/gradle_versions.ts")],
  [/gradle(?:-wrapper)?\.properties/, () => import("./jvm/gradle_properties.ts")],
  [/gradle\.lockfile/, () => import("./jvm/gradle_lock.ts")],
  [/[^/]+\.(?:cs|fs|vb)proj|Directory\.(?:Build|Packages)\.props/, () => import("./dotnet/project.ts")],
  [/[^/]+\.slnx?/, () => import("./dotnet/solution.ts")],
  [/packages\.lock\.json/, () => import("./dotnet/packages_lock.ts")],
  [/global\.json/, () => import("./dotnet/global_json.ts")],
  [/\.nvmrc|\.(?:node|python|go)-version/, () => import("./runtime_version.ts")],
  [/(?:GNUm|m|M)akefile|Makefile\.[\w-]+|[^/]+\.mk/, () => import("./tasks/makefile.ts")],
  [/[^/]+\.(?:txt|in|pip)/, () => import("./python/requirements_txt.ts")],
];

const MATCHERS = FORMATS.map(([pattern, load]) => ({ pattern: new RegExp(`(?:^|/)(?:${pattern.source})$`), load }));

export interface CatalogResult {
  facts: CatalogFacts;
  problems: { line?: number; reason: string }[];
}

/** What a file says, or undefined when it is of no known format. A malformed file gives a problem, never an error. */
export async function catalogFile(path: string, text: string): Promise<CatalogResult | undefined> {
  const format = MATCHERS.find(({ pattern }) => pattern.test(path));
  if (!format) return undefined;
  const { catalog } = await format.load();
  const problems: CatalogResult["problems"] = [];
  try {
    return { facts: catalog(path, text, (line, reason) => problems.push({ line, reason })), problems };
  } catch (error) {
    return { facts: {}, problems: [problemOf(error)] };
  }
}

function problemOf(error: unknown): CatalogResult["problems"][number] {
  if (error instanceof MalformedError) return { line: error.line, reason: error.message };
  return { reason: error instanceof RangeError ? "nested too deeply to read" : `cannot be read: ${messageOf(error)}` };
}
