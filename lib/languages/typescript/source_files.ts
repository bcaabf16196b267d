/** Finds the source file behind a path as an import or a manifest writes it. */

import { firstOf } from "../../base/collections.ts";
import { isWithin, joinPath, relativePath } from "../../base/paths.ts";
import type { Snapshot } from "../../files/types.ts";
import type { Project } from "./tsconfig.ts";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".json", ".vue", ".svelte"];
/** TypeScript lets an import name the file that its source will be compiled to. */
const COMPILED_FROM: Readonly<Record<string, string[]>> = {
  js: [".ts", ".tsx", ".js", ".jsx", ".d.ts"],
  jsx: [".tsx", ".jsx"],
  mjs: [".mts", ".mjs", ".d.mts"],
  cjs: [".cts", ".cjs", ".d.cts"],
};
const BUILT_ENDING = /(?:\.(?:d|esm?|cjs|umd|min|module|modern|esm-bundler))*\.[cm]?[jt]sx?$/;
const SOURCE_FOLDERS = ["src", "source", "lib", ""];

/** The file that `path` names once extensions and `index` files are tried. */
export function fileAt({ files }: Snapshot, path: string): string | undefined {
  const [, stem, ending] = /^(.*)\.([cm]?js|jsx)$/s.exec(path) ?? [];
  const withAny = (start: string, endings: readonly string[]) =>
    firstOf(endings, (end) => files.has(start + end) ? start + end : undefined);
  return (stem === undefined ? withAny(path, [""]) : withAny(stem, COMPILED_FROM[ending])) ??
    withAny(path, EXTENSIONS) ?? withAny(joinPath(path, "index"), EXTENSIONS);
}

/**
 * The paths, without an extension, that a file built to `target` in the package at `root` may come from, the likeliest
 * first: by the compiler's own folders, then with the output folders dropped one by one.
 */
export function sourceStems(root: string, target: string, projects: readonly Project[]): string[] {
  const stem = joinPath(root, target).replace(BUILT_ENDING, "");
  const configured = projects.flatMap(({ outDir, rootDir }) =>
    outDir && rootDir !== undefined && isWithin(outDir, stem) ? joinPath(rootDir, relativePath(outDir, stem)) : []
  );
  const segments = relativePath(root, stem).split("/");
  const tails = segments.map((_, dropped) => segments.slice(dropped))
    // What is left must still name the module, unless only folders of output were dropped.
    .filter((tail, dropped) => tail.join("/") !== "index" || segments.slice(0, dropped).every(isOutputFolder));
  const guessed = tails.flatMap((tail) => SOURCE_FOLDERS.map((folder) => joinPath(root, folder, ...tail)));
  return [...configured, ...guessed];
}

function isOutputFolder(name: string): boolean {
  return /^(?:dist|build|lib|out|output|cjs|commonjs|esm?|es\d+|mjs|umd|module|types|typings|dts|src)(?:[-_.]\w+)?$/
    .test(name);
}

/** The source of what a manifest points at, which is often a build's output and not in the codebase. */
export function sourceOf(snapshot: Snapshot, root: string, target: string, projects: Project[]): string | undefined {
  return fileAt(snapshot, joinPath(root, target)) ??
    firstOf(sourceStems(root, target, projects), (stem) => fileAt(snapshot, stem));
}

/** What the `*` of `pattern` stands for in `specifier`; `""` for an exact match. A final `/` matches a prefix. */
export function starIn(pattern: string, specifier: string): string | undefined {
  const [before, after] = (pattern.endsWith("/") ? `${pattern}*` : pattern).split("*");
  if (after === undefined) return pattern === specifier ? "" : undefined;
  const fits = specifier.length >= before.length + after.length && specifier.startsWith(before) &&
    specifier.endsWith(after);
  return fits ? specifier.slice(before.length, specifier.length - after.length) : undefined;
}

/** The targets of the most specific pattern that matches `specifier`, filled in; undefined when none matches. */
export function applyAliases(
  aliases: readonly { pattern: string; targets: readonly string[] }[],
  specifier: string,
): string[] | undefined {
  let best: { star: string; targets: readonly string[] } | undefined;
  for (const { pattern, targets } of aliases) {
    const star = starIn(pattern, specifier);
    if (star !== undefined && (!best || star.length < best.star.length)) best = { star, targets };
  }
  const star = best?.star ?? "";
  return best?.targets.map((target) => target.endsWith("/") ? target + star : target.replaceAll("*", () => star));
}
