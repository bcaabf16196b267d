/** Tells words from code without a parser, since masking comes before parsing. */

const REACH = 1000;
const LINE_COMMENT = /(?:^|\s)(?:\/\/|#\s|<!--)|^\s*(?:\*|--)\s/;
const CLOSED_STRING = /"[^"]*"|'[^']*'|`[^`]*`/g;
const LINE_REACH = 300;
/** An apostrophe within a word opens nothing. */
const QUOTE_OR_ESCAPE = /\\.|(?<=[A-Za-z]{2})'[a-z]{1,2} |["'`]/g;

/** Whether `offset` in source code lies in a comment, a docstring or a string, as far as the text before it tells. */
export function isInsideText(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - REACH), offset);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  return LINE_COMMENT.test(line) || endsInString(line) || endsInBlockComment(before) || endsInDocstring(before);
}

function endsInString(line: string): boolean {
  const isInterpolated = line.lastIndexOf("${") > line.lastIndexOf("}");
  return !isInterpolated && /["'`]/.test(line.replace(CLOSED_STRING, ""));
}

function endsInBlockComment(text: string): boolean {
  const opening = text.lastIndexOf("/*");
  return opening > text.lastIndexOf("*/") && /^\/\*[*!]?\s/.test(text.slice(opening, opening + 4));
}

/** Triple quotes open a string when words follow them, or when they start the file, a body or a value. */
function endsInDocstring(text: string): boolean {
  const quotes = Math.max(text.lastIndexOf('"""'), text.lastIndexOf("'''"));
  if (quotes === -1) return false;
  return /\w/.test(text.charAt(quotes + 3)) || /^[:=(]?$/.test(text.slice(0, quotes).trimEnd().slice(-1));
}

/** The quotes of the strings that are open at `offset`, outermost first, as far as its line tells. `\` is `\"`. */
export function openQuotesAt(text: string, offset: number): string {
  const before = text.slice(Math.max(0, offset - LINE_REACH), offset);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  let open = "";
  for (const { 0: mark, index } of line.matchAll(QUOTE_OR_ESCAPE)) {
    if (mark === '\\"' && open.startsWith('"')) {
      open = open.includes("\\") ? open.slice(0, open.indexOf("\\")) : `${open}\\`;
    } else if (open.includes(mark)) open = open.slice(0, open.indexOf(mark));
    else if (mark.length === 1 && !(open && /\w/.test(line[index - 1]))) open += mark;
  }
  return open;
}
