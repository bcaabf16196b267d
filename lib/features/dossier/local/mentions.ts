/** Finds the lines of local text that name something. Only their places are kept, never their words. */

import type { Codebase } from "../../../analyses/codebase.ts";
import { type Cite, citeLine } from "../../../base/cite.ts";
import { memoizeWeakly } from "../../../base/collections.ts";
import { folderOf, joinPath } from "../../../base/paths.ts";
import { linesOf } from "../../../base/text.ts";
import { linksIn } from "../../kb/verify/links.ts";
import { recordsIn } from "./records.ts";

export interface Text {
  path: string;
  content: string;
}

/** What to look for. A text in which `hint` is not found is not looked at further. */
export interface Matcher {
  hint: RegExp;
  test(line: string, path: string): boolean;
}

const LONGEST_LINE = 2000;

/** The text of a file. */
export function textOf({ snapshot }: Codebase, path: string): Text {
  return { path, content: snapshot.text(path) ?? "" };
}

/** All that people wrote: no lockfile, and nothing generated or binary. */
export const writtenTexts = memoizeWeakly((codebase: Codebase): Text[] =>
  [...codebase.snapshot.files.values()]
    .filter(({ role, purpose }) => !["generated", "minified", "binary"].includes(role) && purpose !== "lockfile")
    .map(({ path }) => textOf(codebase, path))
);

/** The documentation, without the decision records, which have a source of their own. */
export const documentation = memoizeWeakly((codebase: Codebase): Text[] =>
  [...codebase.snapshot.files.values()].filter(({ path, role }) => role === "doc" && !recordsIn(codebase).at(path))
    .map(({ path }) => textOf(codebase, path))
);

/** The numbered lines of a text, each cut to a length that is safe to search. */
export function searchableLines({ content }: Text): { line: number; text: string }[] {
  return linesOf(content).map((text, index) => ({ line: index + 1, text: text.slice(0, LONGEST_LINE) }));
}

/** Whether a text that stands in no file, such as a name or a commit's message, matches. */
export function fits({ hint, test }: Matcher, text: string): boolean {
  const start = text.slice(0, LONGEST_LINE);
  return hint.test(start) && test(start, "");
}

/** The lines that match, in order. */
export function mentionsIn(texts: readonly Text[], { hint, test }: Matcher): Cite[] {
  return texts.filter(({ content }) => hint.test(content)).flatMap((source) =>
    searchableLines(source).filter(({ text }) => hint.test(text) && test(text, source.path))
      .map(({ line }) => citeLine(source.path, line))
  );
}

/** The files and folders that a line may name: by a link, or by a path from the root or from the text's own folder. */
function pathsNamedIn(from: string, text: string): string[] {
  const linked = linksIn(from, { line: 0, text }).map(({ path }) => joinPath(path));
  const written = text.split(/[\s`"'<>,;|*]+|\]\(/).filter((word) => /[./]\w|\w\//.test(word))
    .map((word) => word.replace(/^[([]+|(?:#|::|:\d).*|[.:!?)\]]{1,9}$/g, ""));
  const relative = written.filter((word) => word.startsWith(".")).map((word) => joinPath(folderOf(from), word));
  return [...new Set([...linked, ...relative, ...written.map((word) => joinPath(word))])].filter((path) =>
    path !== from
  );
}

/** Each place where one of `texts` names a path, whether or not it exists. */
export function pathMentions(texts: readonly Text[]): { target: string; cite: Cite }[] {
  return texts.flatMap((source) =>
    searchableLines(source).flatMap(({ line, text }) =>
      pathsNamedIn(source.path, text).map((target) => ({ target, cite: citeLine(source.path, line) }))
    )
  );
}
