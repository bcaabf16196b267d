/** Finds the lines of local text that name something. Only their places are kept, never their words. */

import { stemmer } from "stemmer";
import { type Cite, citeLine } from "../../base/cite.ts";
import { memoize, memoizeWeakly } from "../../base/collections.ts";
import { folderOf, joinPath, nameOf } from "../../base/paths.ts";
import { linesOf } from "../../base/text.ts";
import type { Codebase, CodeSymbol } from "../../codebase/types.ts";
import { linksIn } from "../../kb/verify/links.ts";
import { lookupIn, pointerOf, remoteness } from "../../query/lookup.ts";
import { wordsOf } from "../../query/matching.ts";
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
const NOTHING: Matcher = { hint: /$^/, test: () => false };

/** The text of a file. Where lone carriage returns are its only line ends, they are taken as such. */
export function textOf({ snapshot }: Codebase, path: string): Text {
  const text = snapshot.text(path) ?? "";
  return { path, content: text.includes("\n") ? text : text.replaceAll("\r", "\n") };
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

function matching(pattern: string, flags = ""): Matcher {
  return { hint: new RegExp(pattern, flags), test: () => true };
}

/** Lines with all the words of `phrase`, in any inflection and style of casing: `rate limits` finds `RateLimiter`. */
export function phraseMatcher(phrase: string): Matcher {
  const stem = memoize(stemmer);
  const stems = wordsOf(phrase).map(stem);
  if (stems.length === 0 || /\w[+#]/.test(phrase)) return matching(`(?<!\\w)${RegExp.escape(phrase)}(?!\\w)`, "i");
  // A stem may end in a letter that the word lacks: `proxi`.
  const longest = stems.reduce((a, b) => b.length > a.length ? b : a).replace(/(?<=..)[ie]$/, "");
  return {
    hint: new RegExp(RegExp.escape(longest), "i"),
    test(line) {
      const words = wordsOf(line);
      // `GitHub` is two words, and `github` one.
      const own = [...words, ...words.slice(1).map((word, i) => words[i] + word)].map(stem);
      return stems.every((wanted) => own.includes(wanted)) || own.includes(stem(wordsOf(phrase).join("")));
    },
  };
}

/** The address of an account's profile. */
export function profileMatcher(handle: string): Matcher {
  return matching(`git(?:hub|lab)\\.com/(?:sponsors/)?${RegExp.escape(handle)}(?![\\w-]|/\\w)`, "i");
}

/** `@handle`, or the address of its profile. A package's scope and a decorator's call are no mention. */
export function handleMatcher(handle: string): Matcher {
  return matching(
    `(?<![\\w./])@${RegExp.escape(handle)}(?![\\w/(-]|\\.\\w)|${profileMatcher(handle).hint.source}`,
    "i",
  );
}

/** The address of one of an account's repositories. */
export function repositoryMatcher(handle: string): Matcher {
  return matching(`//(?:www\\.)?git(?:hub|lab)\\.com/${RegExp.escape(handle)}/\\w`, "i");
}

/** The address, with either scheme, and not one that merely starts with it. */
export function urlMatcher(url: string): Matcher {
  return matching(`//${RegExp.escape(url.replace(/^\w+:\/\//, "").replace(/\/$/, ""))}/?(?![\\w/%-]|\\.\\w)`, "i");
}

/** The decision record at `path`, by its number in any spelling or by its file's name. */
export function recordMatcher(codebase: Codebase, path: string): Matcher {
  return {
    hint: new RegExp(`adr[-_ ]?#?\\d|${RegExp.escape(nameOf(path))}`, "i"),
    test: (line, from) => recordsIn(codebase).referredToIn(line, from).some(({ record }) => record.path === path),
  };
}

/** A name as a whole word. */
export function nameMatcher(name: string): Matcher {
  return matching(`(?<![\\w$])${RegExp.escape(name)}(?![\\w$])`);
}

/** A symbol's name where it can mean nothing else: no other definition has it, and a plain word is written as code. */
export function symbolMatcher(codebase: Codebase, symbol: CodeSymbol): Matcher {
  const { name, qualifiedName, path } = symbol;
  const rivals = lookupIn(codebase).symbolsNamed(name).filter((other) =>
    pointerOf(other) !== pointerOf(symbol) && remoteness(codebase, other.path) <= remoteness(codebase, path)
  );
  const spellings = [
    ...rivals.some((other) => other.qualifiedName === qualifiedName) ? [] : [qualifiedName],
    ...rivals.length > 0 ? [] : [name],
  ].map((spelling) => {
    const literal = RegExp.escape(spelling);
    return wordsOf(spelling).length > 1
      ? `(?<![\\w$])${literal}(?![\\w$])`
      : `\`${literal}[\`(]|(?<![\\w$.])${literal}\\(`;
  });
  return spellings.length > 0 ? matching(spellings.join("|")) : NOTHING;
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
