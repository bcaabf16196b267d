/** Finds a team's docs and cuts them into lanes. */

import { FileError, unlessUnreadable } from "../../base/errors.ts";
import { sortedBy, sortedSet } from "../../base/order.ts";
import { isWithin, joinPath, relativePath } from "../../base/paths.ts";
import type { Folder } from "../../base/ports.ts";
import { maskSecrets } from "../../guard/secrets.ts";
import { shieldQuote, unmask } from "../../guard/shield.ts";
import { decodeText } from "../../text/decode.ts";
import { frontmatterOf } from "../../text/markdown/frontmatter.ts";
import { parseYaml } from "../kb/verify/yaml_tree.ts";
import type { Lane } from "./input.ts";

/** Where the docs are. */
export interface Shelf {
  /** What the paths of its docs start with: the folder's path in the repository, or its name to the user if outside. */
  prefix: string;
  /** The folder itself, where the user named one. Without it, the docs are read through the repository. */
  folder?: Folder;
}

const LANE_SIZE = 8;
const MARKDOWN = /\.(?:md|mdx|markdown)$/i;
const LARGEST_DOC = 2 * 1024 * 1024;
const NEVER_DOCS = /^(?:\.|node_modules$)/;

/** The lanes of the shelf: by first folder, then by path, with at most eight docs each. */
export function gatherLanes(files: Folder, shelf: Shelf): Lane[] {
  const names = sortedSet(shelf.folder ? markdownBelow(shelf.folder, "") : markdownBelow(files, shelf.prefix))
    .filter((name) => name.toLowerCase() !== "index.md");
  const groups = Map.groupBy(names, (name) => name.includes("/") ? name.split("/")[0] : "root");
  return sortedBy(groups, ([group]) => group).flatMap(([group, members]) => {
    const docs = members.map((name) => describe(files, shelf, shelf.prefix ? `${shelf.prefix}/${name}` : name));
    return Array.from({ length: Math.ceil(docs.length / LANE_SIZE) }, (_, i) => ({
      id: `${group}-${i + 1}`,
      docs: docs.slice(i * LANE_SIZE, (i + 1) * LANE_SIZE),
    }));
  });
}

/** The text of a doc, with its secrets redacted. Throws a `FileError` when it cannot be had. */
export function readDoc(files: Folder, { prefix, folder }: Shelf, path: string): string {
  const [source, name] = folder && isWithin(prefix, path) ? [folder, relativePath(prefix, path)] : [files, path];
  const inner = joinPath(name.replaceAll("\\", "/"));
  if (name.startsWith("/") || isWithin("..", inner)) throw new FileError(path, "it is outside the repository");
  if ((source.stat(inner)?.size ?? 0) > LARGEST_DOC) throw new FileError(path, "it is larger than 2 MB");
  // In Markdown a lone carriage return ends a line too.
  return unmask(maskSecrets(decodeText(source.read(inner)), path).text);
}

/** A link is listed too, so that its lane can say why it was not read. */
function markdownBelow(folder: Folder, path: string): string[] {
  return folder.list(path).filter(({ name }) => !NEVER_DOCS.test(name)).flatMap(({ name, kind }) => {
    if (kind !== "folder") return MARKDOWN.test(name) ? [name] : [];
    return markdownBelow(folder, joinPath(path, name)).map((inner) => `${name}/${inner}`);
  });
}

function describe(files: Folder, shelf: Shelf, path: string): Lane["docs"][number] {
  const frontmatter = frontmatterOf(unlessUnreadable(() => readDoc(files, shelf, path)) ?? "");
  const [fields] = (frontmatter && parseYaml(frontmatter, () => {})) ?? [];
  const shown = (key: string) => shieldQuote(fields?.get(key).texts.join("; ").trim() ?? "") || null;
  return { path, title: shown("title"), read_when: shown("read_when") };
}
