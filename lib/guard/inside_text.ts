/** Tells words from code without a parser, since masking comes before parsing. */

const REACH = 1000;
const LINE_COMMENT = /(?:^|\s)(?:\/\/|#\s|<!--)|^\s*(?:\*|--)\s/;
const CLOSED_STRING = /"[^"]*"|'[^']*'|`[^`]*`/g;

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
