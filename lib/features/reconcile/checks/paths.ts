/** Finds the paths that an agent file names as existing, and that do not. */

import { citeLine } from "../../../base/cite.ts";
import { extensionOf, folderOf, foldersAbove, joinPath, nameOf } from "../../../base/paths.ts";
import type { Names } from "../detect/names.ts";
import { replacement } from "../edits.ts";
import { POLICY } from "../policy.ts";
import { claimAt, isClaimed, isFactual, sectionName, sentenceAround, statementsOf } from "../reading/claims.ts";
import { commandsIn } from "../reading/commands.ts";
import type { Passage, Quoted } from "../reading/document.ts";
import { mentionsIn } from "../reading/mentions.ts";
import { treeEntries, type TreeEntry } from "../reading/trees.ts";
import type { Claim, ContextFile, Finding, Statement } from "../types.ts";

const { sourceExtensions, otherExtensions, untracked } = POLICY.paths;
const PATH = /^(?![/~@-])[\p{L}\p{N}_.@/()+-]{3,200}$/u;
const LOCATION = /(?:::[\w.:]+|:[\w.]+\(\)|:L?\d+(?:[-:]L?\d+)?|:[A-Za-z_]\w*|#[\w-]+)$/;
const UNQUOTED = /(?<=^|[\s(])(@?)(\w[\w./-]{2,200}\w)(?=[.,;:)]{0,3}(?:\s|$))/g;
const HOST = /^[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev|in|ai|sh|land|app)\//;
const OWN_LAYOUT = /\b(?:project|repo|repository|codebase|source) (?:structure|layout)/i;
const INTERPRETERS = new Set(["bash", "sh", "node", "tsx", "python", "python3", "source", "ruby"]);

/** The paths in code spans, links, plain text, commands and drawings of folders. */
export function checkPaths(file: ContextFile, names: Names): Finding[] {
  return [...inProse(file, names), ...inCommands(file, names), ...inTrees(file, names)];
}

/** Whether a passage speaks of what stands in `code` as being there, and not as something to make or to imitate. */
export function namesAsExisting(passage: Passage, code: Quoted): boolean {
  const { making, placeholder } = POLICY.wording;
  const { before, after } = sentenceAround(passage, code);
  const isToBeMade = making.test(`${passage.lead} ${before}`) ||
    /\b(?:generated|created|git-?ignored|written)\b/i.test(after);
  return isClaimed(passage, code) && !isToBeMade && !placeholder.test(code.value);
}

function inProse(file: ContextFile, names: Names): Finding[] {
  return statementsOf(file).flatMap((statement) =>
    [...statement.passage.quoted, ...unquotedIn(statement.passage, names)].flatMap((code) => {
      const written = code.value.replace(LOCATION, "");
      const isTechnology = mentionsIn(file).some(({ start, end }) => start === code.start && end === code.end);
      if (
        isTechnology || !isGone(written, file, names, code.isLink) || !namesAsExisting(statement.passage, code)
      ) return [];
      if (/^[^/]+\/$/.test(written) && !isAmongRealPaths(statement, names)) return [];
      const finding = contradiction(claimAt(statement, code.start), written, names);
      const movedTo = finding.evidence?.path;
      const range = { start: code.start, end: code.start + written.length };
      const isPlain = !code.isLink && file.document.text.startsWith(written, code.start);
      return {
        ...finding,
        edit: movedTo && isPlain && PATH.test(movedTo) ? replacement(file, range, movedTo) : undefined,
      };
    })
  );
}

/** An import such as `@docs/style.md`, and a file's path in plain text that starts at a folder of the root. */
function unquotedIn({ prose, start, quoted }: Passage, names: Names): Quoted[] {
  return [...prose.matchAll(UNQUOTED)].flatMap(({ index, 1: at, 2: value }) => {
    const isPath = hasShapeOfPath(value) &&
      (at ? value.endsWith(".md") : /\w\//.test(value) && names.isAt(value.split("/")[0]));
    // A link's text often repeats its target.
    if (!isPath || quoted.some((other) => other.isLink && other.value.includes(nameOf(value)))) return [];
    const from = start + index + at.length;
    return { value, isLink: false, start: from, end: from + value.length };
  });
}

/** A lone folder name may be one in a user's data. It is the codebase's in a heading, or beside others that are. */
function isAmongRealPaths({ file, passage }: Statement, names: Names): boolean {
  return passage.start === passage.section?.start ||
    file.document.passages.filter(({ section }) => section === passage.section)
      .some(({ quoted }) =>
        quoted.some(({ value }) => value.includes("/") && PATH.test(value) && names.isAt(joinPath(value)))
      );
}

/** Only the program is checked. Its arguments are often examples. */
function inCommands(file: ContextFile, names: Names): Finding[] {
  return commandsIn(file).flatMap(({ claim, words: [first, second = ""], isElsewhere }) => {
    const program = INTERPRETERS.has(first) ? second : first;
    const isScript = program.includes("/") && sourceExtensions.has(extensionOf(program));
    if (!isScript || isElsewhere || POLICY.wording.placeholder.test(program)) return [];
    return isGone(program, file, names, true) ? contradiction(claim, program, names) : [];
  });
}

function inTrees(file: ContextFile, names: Names): Finding[] {
  return file.document.codeBlocks.filter((block) => isFactual(block) && !POLICY.wording.making.test(block.lead))
    .flatMap((block) => {
      const entries = treeEntries(block).filter(({ path }) =>
        PATH.test(path) && !POLICY.wording.placeholder.test(path)
      );
      const exists = ({ path }: TreeEntry) => names.endingIn(joinPath(path)).length > 0;
      // A drawing that mostly does not fit shows something else: a pattern to follow, or what a program writes.
      const checkable = entries.filter(({ parent }) => !parent || exists(parent));
      const needed = OWN_LAYOUT.test(block.section?.title ?? "") ? 0 : checkable.length / 2;
      if (checkable.filter(exists).length <= needed) return [];
      return checkable.filter((entry) =>
        !exists(entry) && hasShapeOfPath(entry.path) && !isExcused(entry.path, file, names)
      )
        .map(({ offset, path }) => contradiction({ file, offset, section: sectionName(block.section) }, path, names));
    });
}

function hasShapeOfPath(written: string): boolean {
  const extension = extensionOf(written);
  return written.endsWith("/") || sourceExtensions.has(extension) || otherExtensions.has(extension);
}

/** `isCertain` says that the text is a path whatever it looks like, as a link's target is. */
function isGone(written: string, file: ContextFile, names: Names, isCertain: boolean): boolean {
  if (!PATH.test(written) || HOST.test(written) || /^\.\w+(?:\.\w+)?$|^_\w+\.\w+$/.test(written)) return false;
  const path = joinPath(written);
  const tail = path.replace(/^(?:\.\.\/)+/, "");
  const fromFile = joinPath(folderOf(file.path), path);
  if (fromFile.startsWith("..") || tail === "" || names.endingIn(tail).length > 0 || isExcused(path, file, names)) {
    return false;
  }
  // TypeScript imports a source file by the name of its output.
  if (names.endingIn(tail.replace(/\.js$/, ".ts")).length > 0) return false;
  const [top, ...below] = tail.split("/");
  const isAnchored = below.length > 0 && names.endingIn(top).length > 0;
  if (isCertain) return hasShapeOfPath(written) || isAnchored;
  if (isAnchored && hasShapeOfPath(written)) return true;
  // Code that has the same text makes the file at run time, or means something else by it.
  const isPath = below.length > 0
    ? hasShapeOfPath(written) ||
      (names.isAt(top) && (!/[.A-Z]/.test(nameOf(tail)) || names.hasExtension(extensionOf(tail))))
    : written.endsWith("/") || sourceExtensions.has(extensionOf(written)) || extensionOf(written) === ".md";
  return isPath && !names.hasText(written.endsWith("/") && below.length === 0 ? written : tail);
}

function isExcused(path: string, file: ContextFile, names: Names): boolean {
  const places = [joinPath(path), joinPath(folderOf(file.path), path)].filter((place) => !place.startsWith(".."));
  // A folder such as `bin` is build output only where the codebase has none of its own.
  const known = foldersAbove(joinPath(path)).find((folder) => names.endingIn(folder).includes(folder)) ?? "";
  return untracked.test(joinPath(path).slice(known.length)) ||
    places.some((place) => names.isAt(place) || names.mayBeUnseen(place));
}

function contradiction(claim: Claim, written: string, names: Names): Finding {
  const namesakes = extensionOf(written) === "" ? [] : names.endingIn(nameOf(written));
  const moved = namesakes.length === 1 && nameOf(namesakes[0]) === nameOf(written) ? namesakes[0] : undefined;
  const detected = moved ? `no such path; the only file of that name is ${moved}` : "no such path";
  const evidence = moved ? citeLine(moved, 1) : undefined;
  return { ...claim, domain: "dev", issue: "Contradiction", seedValue: written, detected, evidence };
}
