/** Syntax that the grammar cannot read, and that says nothing we record. */

const UNREADABLE = new RegExp(
  [
    // Every branch of a conditional is read, since the grammar knows these in few of the places where they may stand.
    /^[ \t]{0,200}#(?:if|elseif|else|endif)\b.*/,
    /(?<=\bthrows)\([\w. ]{1,80}\)/,
    /\bnonisolated\((?:unsafe|nonsending)\)/,
    /(?<=[:>] )(?:sending|borrowing|consuming|isolated)(?= [\w(@[])/,
    /@retroactive\b/,
  ].map(({ source }) => source).join("|"),
  "gm",
);

/** Macros that stand alone, as `#expect(…)`, take what a function takes. */
const MACRO_SIGN = /#(?=(?:expect|require|Preview)\b)/g;

/** The source with those parts blanked out. Every character keeps its offset. */
export function withoutGaps(source: string): string {
  return source.replace(UNREADABLE, (gap) => " ".repeat(gap.length)).replace(MACRO_SIGN, "_");
}
