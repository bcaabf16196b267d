/**
 * The preprocessor's lines. The grammars accept them only between whole declarations and statements, so they are read
 * here and hidden from the parser.
 */

import { blank } from "./masking.ts";

export interface Directive {
  /** `include`, `define`, `ifdef`, … */
  keyword: string;
  /** What follows the keyword, masked. */
  rest: string;
  start: number;
  end: number;
}

const DIRECTIVE = /^[ \t\f]*#[ \t]*(\w*)((?:[^\n\\]|\\[^]?)*)/gm;
const DEEPEST_NESTING = 50;

/** The directives of masked code, without those under `#if 0`. */
export function directivesOf(code: string): Directive[] {
  const directives: Directive[] = [];
  let deadDepth = 0;
  for (const { 0: whole, 1: keyword, 2: rest, index: start } of code.matchAll(DIRECTIVE)) {
    if (deadDepth > 0) {
      if (keyword.startsWith("if")) deadDepth++;
      else if (keyword === "endif" || (deadDepth === 1 && keyword.startsWith("el"))) deadDepth--;
      if (deadDepth > 0) continue;
    }
    const directive = { keyword, rest, start, end: start + whole.length };
    if (isDead(directive)) deadDepth = 1;
    directives.push(directive);
  }
  return directives;
}

function isDead({ keyword, rest }: Directive): boolean {
  return (keyword === "if" || keyword === "elif") && rest.trim() === "0";
}

/** Masked code without its directives. Every branch of a conditional stays, unless they would not parse in a row. */
export function withoutDirectives(code: string): string {
  const output: string[] = [];
  const open: { from: number; branches: string[] }[] = [];
  const directives = directivesOf(code);
  let tooDeep = 0;
  output.push(code.slice(0, directives[0]?.start));
  directives.forEach((directive, position) => {
    const { keyword, start, end } = directive;
    const conditional = open.at(-1);
    if (keyword.startsWith("if")) {
      if (open.length < DEEPEST_NESTING) open.push({ from: output.length, branches: [] });
      else tooDeep++;
    } else if (tooDeep > 0) {
      if (keyword === "endif") tooDeep--;
    } else if (conditional && keyword.startsWith("el")) {
      conditional.branches.push(output.splice(conditional.from).join(""));
    } else if (conditional && keyword === "endif") {
      const branches = [...conditional.branches, output.splice(open.pop()!.from).join("")];
      output.push(joinBranches(branches));
    }
    const following = code.slice(end, directives[position + 1]?.start);
    output.push(blank(code.slice(start, end)), isDead(directive) ? blank(following) : following);
  });
  for (const { from, branches } of open.toReversed()) output.splice(from, 0, branches.join(""));
  return output.join("");
}

function joinBranches(branches: string[]): string {
  if (branches.length === 1 || branches.every(isSelfContained)) return branches.join("");
  const kept = branches.findIndex((branch) => /\S/.test(branch));
  return branches.map((branch, position) => position === kept ? branch : blank(branch)).join("");
}

function isSelfContained(branch: string): boolean {
  let depth = 0;
  for (const [bracket] of branch.matchAll(/[{}()]/g)) depth += "{(".includes(bracket) ? 1 : -1;
  return depth === 0 && ";}:,".includes(branch.trimEnd().slice(-1));
}
