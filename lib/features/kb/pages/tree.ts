/** The folders of a codebase, each with what it holds and what it says it is for. */

import { subfolder } from "../../../analyses/modules/partition.ts";
import { memoize } from "../../../base/collections.ts";
import { sortedBy } from "../../../base/order.ts";
import { folderOf, foldersAbove, relativePath } from "../../../base/paths.ts";
import { clip, firstSentence } from "../../../base/text.ts";
import { plainText } from "../../../guard/markup.ts";
import type { Block } from "../page.ts";
import type { Outline } from "./outline.ts";
import type { Omissions } from "./tiers.ts";
import { rolesOf } from "./wording.ts";

const LONGEST_PURPOSE = 90;
const MOST_LINES = 300;
/** Small folders beside the modules are counted with their parent, except at the top. */
const SMALLEST_SIDE_FOLDER = 10;

/** The top folders, the modules, and the large folders beside them. Each file is counted on one line. */
export function treeBlocks(outline: Outline, omissions: Omissions): Block[] {
  const files = [...outline.codebase.snapshot.files.values()];
  const candidates = sortedBy(foldersToShow(outline), (folder) => foldersAbove(folder).length, (folder) => folder);
  const shown = new Set(candidates.slice(0, MOST_LINES));
  const shownAbove = (path: string) => foldersAbove(path).filter((folder) => shown.has(folder));
  const homeOf = memoize((folder: string) => shown.has(folder) ? folder : shownAbove(folder)[0]);
  const held = Map.groupBy(files, ({ path }) => homeOf(folderOf(path)));
  const purposes = new Map(outline.modules.all.map(({ root, purpose }) => [root, purpose?.text]));

  const lines = sortedBy(shown, (folder) => folder.replaceAll("/", "\0")).map((folder) => {
    const above = shownAbove(folder);
    const purpose = purposes.get(folder);
    const notes = [rolesOf(held.get(folder) ?? []), purpose && clip(firstSentence(purpose), LONGEST_PURPOSE)];
    const name = folder === "" ? "." : relativePath(above[0], folder);
    return "  ".repeat(above.length) +
      treeText(`${name}/ ${notes.filter(Boolean).map((note) => `— ${note}`).join(" ")}`);
  });
  return [
    { kind: "fence", language: "text", lines },
    ...omissions.note("deeper folders", candidates.length - shown.size, "their files count towards the folder above"),
  ];
}

function foldersToShow({ codebase, modules }: Outline): Set<string> {
  const roots = modules.all.map(({ root }) => root);
  const trunk = new Set(["", ...roots.flatMap(foldersAbove)]);
  const branches = Map.groupBy(
    codebase.snapshot.files.keys(),
    (path) => subfolder(foldersAbove(path).find((folder) => trunk.has(folder))!, path),
  );
  const forks = [...Map.groupBy(new Set([...trunk, ...roots]), (folder) => foldersAbove(folder)[0])]
    .flatMap(([parent, children]) => parent !== undefined && children.length > 1 ? [parent] : []);
  const sides = [...branches].flatMap(([folder, paths]) =>
    !folder.includes("/") || paths.length >= SMALLEST_SIDE_FOLDER ? [folder] : []
  );
  return new Set(["", ...roots, ...forks, ...sides]);
}

/** A fence escapes nothing, so the colon that would make a cite is set apart. */
function treeText(text: string): string {
  return plainText(text).replace(/(?<=cite):/gi, " :");
}
