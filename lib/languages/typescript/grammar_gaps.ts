/**
 * Valid TypeScript that the grammar rejects, and that would cost the definitions around it. Each piece is overwritten
 * with something of the same length that parses and, for our purposes, means the same.
 */

/** `export type * from "x"`, and the variance in `interface Box<in out T>`. */
const UNKNOWN_KEYWORDS =
  /(?<=^export )type(?= \*)|(?<=[<,]\s{0,20})(?:in out|in|out) (?=[A-Z]\w*(?:[,>]| extends| =))/gm;
/** The last character of the indentation before a generic call signature. */
const BEFORE_CALL_SIGNATURE = /(?<=^[ \t]{0,40})[ \t](?=<(?:\n|(?:const )?[A-Z]\w*(?: extends | = |,|>\()))/gm;
const COMMENT_OR_BLANK = /^\s*(?:$|\/\/|\/?\*)/;
const ENDS_A_TYPE = /(?:[\w\])}'"]|(?<!=)>)\s*$/;

export function blankGrammarGaps(source: string): string {
  return source
    .replace(UNKNOWN_KEYWORDS, (keyword) => " ".repeat(keyword.length))
    // Without a semicolon, the signature's `<` is read as type arguments to the line before.
    .replace(BEFORE_CALL_SIGNATURE, (space, offset) => ENDS_A_TYPE.test(codeLineAbove(source, offset)) ? ";" : space);
}

/** The end of the nearest line above `offset` that holds code. */
function codeLineAbove(source: string, offset: number): string {
  const above = source.slice(Math.max(0, offset - 2000), offset).split("\n");
  return above.findLast((line) => !COMMENT_OR_BLANK.test(line))?.slice(-40) ?? "";
}
