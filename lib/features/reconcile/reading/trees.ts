/** The paths in a drawing of folders, as `tree` prints one. */

import type { CodeBlock } from "./document.ts";

export interface TreeEntry {
  offset: number;
  /** From the top of the drawing, without the line that names the top. A folder's ends in a slash if drawn so. */
  path: string;
  parent?: TreeEntry;
}

const BRANCH = /^([\s│|]{0,80})[├└]─+ ?(\S+)( ?\S?)/;

/** The entries of a block that is such a drawing, parents first. */
export function treeEntries({ lines }: CodeBlock): TreeEntry[] {
  const open: { indent: number; entry: TreeEntry }[] = [];
  return lines.flatMap(({ start, text }) => {
    const [, indent, name, next] = BRANCH.exec(text) ?? [];
    if (name === undefined) return [];
    while (open.length > 0 && open.at(-1)!.indent >= indent.length) open.pop();
    const parent = open.at(-1)?.entry;
    // Several words make a caption and no name, which the space keeps from passing as a path.
    const own = /^ \w/.test(next) ? `${name} ` : name;
    const entry = { offset: start, parent, path: parent ? `${parent.path.replace(/\/$/, "")}/${own}` : own };
    open.push({ indent: indent.length, entry });
    return [entry];
  });
}
