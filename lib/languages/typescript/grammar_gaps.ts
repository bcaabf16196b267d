/**
 * Valid TypeScript that the grammar rejects, and that would cost the definitions around it. Each piece is overwritten
 * with something of the same length that parses and, for our purposes, means the same.
 */

const GAPS: [gap: RegExp, mend: (match: string) => string][] = [
  // `export type * from "x"`
  [/(?<=^export )type(?= \*)/gm, blank],
  // Variance: `interface Box<in out T>`
  [/(?<=[<,]\s{0,20})(?:in out|in|out) (?=[A-Z]\w*(?:[,>]| extends| =))/g, blank],
  // Without semicolons, a line that starts a generic call signature is read as type arguments to the line before.
  [
    /(?<=^[ \t]*(?:\)|[<(].{0,400}\)): .{0,400}[\w>\]])\n(?:[ \t]*(?:\/\/.*|\/?\*.*)?\n){0,40}[ \t](?=[ \t]*<)/gm,
    endLine,
  ],
];

function blank(match: string): string {
  return " ".repeat(match.length);
}

function endLine(match: string): string {
  return `${match.slice(0, -1)};`;
}

export function blankGrammarGaps(source: string): string {
  return GAPS.reduce((text, [gap, mend]) => text.replace(gap, mend), source);
}
