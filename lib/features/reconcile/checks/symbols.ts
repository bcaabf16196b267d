/** Finds the functions, types and constants that an agent file names as existing, and that no code has. */

import type { Names } from "../detect/names.ts";
import { POLICY } from "../policy.ts";
import { claimAt, sentenceAround, statementsOf } from "../reading/claims.ts";
import type { Quoted } from "../reading/document.ts";
import type { ContextFile, Finding, Statement } from "../types.ts";
import { namesAsExisting } from "./paths.ts";

const REFERENCE = /^(?:[\w./-]+\.\w+::?)?((?:[A-Za-z_]\w*(?:\.|::|#))*)([A-Za-z_]\w*)(\([^()]*\))?$/;
/** A single word may be anything; a name of two is somebody's identifier. */
const COMPOUND = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z\d]_[A-Za-z]/;

/** A name counts as gone only when no file has it at all, not even as a library's name or in a comment. */
export function checkSymbols(file: ContextFile, names: Names): Finding[] {
  return statementsOf(file).flatMap((statement) =>
    statement.passage.quoted.flatMap((code) => {
      const [, owner, name, call] = !code.isLink && code.value.length < 200 && REFERENCE.exec(code.value) || [];
      if (!name || !COMPOUND.test(name) || names.hasWord(name) || !namesAsExisting(statement.passage, code)) return [];
      const isForeign = owner !== "" && !names.hasWord(owner.split(/\W/)[0]);
      const isOfOwnModule = call !== undefined && names.hasModule(owner.slice(0, -1));
      if (isForeign || !(isOfOwnModule || isOfThisCode(statement, code, call !== undefined, names))) return [];
      const claim = claimAt(statement, code.start);
      return { ...claim, domain: "dev", issue: "Contradiction", seedValue: code.value, detected: "no such symbol" };
    })
  );
}

/** Agent files also name the tools of agents and the functions of libraries, which the code need not use. */
function isOfThisCode({ file, passage }: Statement, code: Quoted, isCall: boolean, names: Names): boolean {
  const { before, after } = sentenceAround(passage, code);
  const nearby = `${before.slice(-40)} ${after.slice(0, 40)}`;
  const isBesideFile = passage.quoted.some(({ value }) =>
    /[./]/.test(value) && value !== code.value && names.endingIn(value.replace(/^\.\/|\/$/g, "")).length > 0
  );
  const isDefined = passage.entry !== undefined && /^[\s|]*$/.test(before.replaceAll("`", "")) &&
    /^[\s`]*[-:–—|]/.test(after);
  const mayBeForeign = /^[A-Z\d_]+$/.test(code.value) || /\b(?:prefer|tools?|mcp)\b/i.test(`${before} ${after}`);
  if (mayBeForeign) return isBesideFile;
  const neighbours = file.document.passages.filter(({ section }) => section === passage.section).flatMap(({ quoted }) =>
    quoted
  );
  // A dotted name may as well be the setting of some tool.
  const isAmongOwn = !code.value.includes(".") &&
    neighbours.some(({ value }) => COMPOUND.test(value) && names.hasWord(value.replace(/\(.*/, "")));
  return isBesideFile || isDefined || isAmongOwn || POLICY.wording.symbolNoun.test(nearby) ||
    (isCall && !/\buse\b/i.test(before));
}
