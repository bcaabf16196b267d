/** Lets the Markdown reader read reStructuredText, AsciiDoc and plain text, which differ most in their headings. */

import { extensionOf } from "../../base/paths.ts";

const MARKDOWN = /^\.(?:md[a-z]*|markdown|mkd|[qr]md)$/i;
const UNDERLINE = /^([=~^*#+"-])\1{2,}\s*$/;
const ASCIIDOC_HEADING = /^={1,6}(?= \S)/gm;
const DEEPEST = 6;

/** The text of the document at `path`, with its headings written as Markdown's. Every line keeps its number. */
export function asMarkdown(path: string, text: string): string {
  if (MARKDOWN.test(extensionOf(path))) return text;
  const lines = text.replace(ASCIIDOC_HEADING, (marks) => "#".repeat(marks.length)).split("\n");
  const marks = lines.map((line) => UNDERLINE.exec(line)?.[1]);
  // The order in which the kinds of underline first appear gives their depth.
  const kinds: string[] = [];
  return lines.map((line, index) => {
    if (marks[index]) return "";
    const mark = marks[index + 1];
    const standsAlone = index === 0 || marks[index - 1] !== undefined || lines[index - 1].trim() === "";
    if (!mark || !standsAlone || line.trim() === "") return line;
    if (!kinds.includes(mark)) kinds.push(mark);
    return `${"#".repeat(Math.min(kinds.indexOf(mark) + 1, DEEPEST))} ${line.trim()}`;
  }).join("\n");
}
