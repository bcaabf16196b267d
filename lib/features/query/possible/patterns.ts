/** The strings that name a file along with the others of its folder: `pages/*.js`, or `emails/${kind}.html`. */

import { extensionOf, folderOf, nameOf } from "../../../base/paths.ts";
import { linesOf } from "../../../base/text.ts";
import type { Graph } from "../../../link/graph.ts";
import { ownersByLine } from "../lookup.ts";
import { isDirective, type PossibleReference } from "./reference.ts";
import { wordOf } from "./spellings.ts";

/** A folder, a wildcard or placeholder for the whole name, and the extension that ends the path. */
const PATTERN =
  /(?<![\w.@~/-])([\w.@~/-]{1,200})\/(?:\*\*\/)?(?:\*|%s|[$#]?\{[^{}/]{0,80}\}|\$\w+)(\.\w+)?(?![\w/.*])/g;

export function patternsCovering(graph: Graph, target: string): PossibleReference[] {
  const folder = folderOf(target), name = nameOf(folder), word = wordOf(name);
  const words = word === undefined
    ? []
    : graph.wordsNamed(word).filter(({ path, sort, form }) =>
      path !== target && form === "segment" && (sort === "string" || sort === "comment")
    );
  return [...Map.groupBy(words, ({ path }) => path)].flatMap(([path, inFile]) => {
    const lines = linesOf(graph.snapshot.text(path) ?? "");
    return inFile.flatMap(({ line, sort }): PossibleReference | [] => {
      const text = lines[line - 1] ?? "", isPath = isDirective(text);
      if (sort === "comment" && !isPath) return [];
      // Without an extension it is more often a URL.
      const covers = text.matchAll(PATTERN).some(([, written, extension]) =>
        `/${folder}`.endsWith(`/${written.replace(/^(?:[.@~]*\/)+/, "")}`) &&
        (extension ? extension === extensionOf(target) : isPath)
      );
      if (!covers) return [];
      return {
        path,
        line,
        name,
        from: ownersByLine(graph.symbolsIn(path))[line],
        reason: "string",
        likelihood: "remote",
      };
    });
  });
}
