/** Rewrites what the Java grammar cannot read. Every character keeps its offset, and visitors see the written names. */

import { blank } from "../managed/reading.ts";

const MODULE_IMPORT = /^import module [\w.]{1,200};/gm;
/** The grammar wants `this(…)` and `super(…)` first in a constructor. Elsewhere they pass for methods. */
const LATE_CONSTRUCTOR_CALL = /\b(?:this|super)\((?<=[;}](?:\s|\/\/.{0,200}\n){0,80}\w{4,5}\()/g;
const QUALIFIED_RECORD_PATTERN =
  /\b(?<=\b(?:case|instanceof) )(?:\w{1,80}\.){1,8}(?=\w{1,80}\()|\b(?<=[(,] ?)(?:[A-Z]\w{0,80}\.){1,4}(?=[A-Z]\w{0,80}\((?!new )[\w.]{1,80} \w{1,80}[,)])/g;
const FINAL_PATTERN = /final (?<=\bcase final )/g;
const UNNAMED_PATTERNS = /\bcase (?:[\w.]{1,80} _,\s{1,40}){1,20}[\w.]{1,80} _/g;
const ANNOTATED_DOTS = /@\w{1,80}(?= ?\.\.\.)/g;

export function prepare(source: string): string {
  return source
    .replace(MODULE_IMPORT, blank)
    .replace(LATE_CONSTRUCTOR_CALL, (call) => `_${call.slice(1)}`)
    .replace(QUALIFIED_RECORD_PATTERN, (qualifier) => qualifier.replaceAll(".", "_"))
    .replace(FINAL_PATTERN, blank)
    .replace(UNNAMED_PATTERNS, (label) => label.replace(/\b_\b/g, " "))
    .replace(ANNOTATED_DOTS, blank);
}
