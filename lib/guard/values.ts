/** Reads one value to its end, whatever punctuation it holds. Masking comes before parsing, so no parser can help. */

import { openQuotesAt } from "./inside_text.ts";
import type { Format } from "./secret_policy.ts";
import { isVariable, SAMPLE_LENGTH } from "./secret_values.ts";

export interface Value {
  from: number;
  to: number;
  /** Its first characters. */
  sample: string;
  /** As it opens: `"`, `'''`, `\"`. Empty for a bare value. */
  quote: string;
}

/** Where a value without quotes ends: with the `line`, the shell's `word`, a connection string's `field`, or in `text`. */
export type Extent = "line" | "word" | "field" | "text";

/** A value is read this far at first, and further only if it goes on, so that a long line is not read for each hint. */
const REACH = 2 * SAMPLE_LENGTH;
const LONGEST = 16_384;

const OPENING_QUOTE = /(?<prefix>[bruLN@]|br|rb|\*\*)?(?<quote>"""|'''|\\"|["'`])/y;
/** A doubled quote stands for one in YAML, SQL and C#, and a shell leaves its quotes to write one. */
const ESCAPED: Record<string, RegExp> = {
  '"': /(?:[^"\\\r\n]|\\.)*(?=")/y,
  "'": /(?:[^'\\\r\n]|\\.|'\\\\''|'')*(?='(?!'))/y,
  "`": /(?:[^`\\\r\n]|\\.)*(?=`)/y,
  '\\"': /(?:[^"\\\r\n]|\\\\(?:\\.|[^\\])|\\[^"\\])*(?=\\")/y,
  '"""': /[^]*?(?="""(?!"))/y,
  "'''": /[^]*?(?='''(?!'))/y,
};
const RAW: Record<string, RegExp> = {
  '"': /(?:[^"\r\n]|"")*(?="(?!"))/y,
  "'": /(?:'\\''|'"'"'|''|[^'\r\n])*(?='(?!'))/y,
  "`": /[^`\r\n]*(?=`)/y,
};
const BARE: Record<Extent | "yaml" | "braced", RegExp> = {
  line: /[^\r\n]*/y,
  yaml: /(?:[^\s]|[ \t]+(?![\s#]))*/y,
  word: /(?:\\.|\$\([^()\n]*\)|\$\{\{[^{}\n]*\}\}|[^\s;|&`]|[;|&`](?=[^\s;|&`]))*/y,
  field: /[^;\r\n]*/y,
  braced: /(?:[^}\r\n]|\}\})*(?=\})/y,
  text: /\S*/y,
};
/** In running text, a value ends before the next parameter, escaped line or closing tag. */
const NEXT_PARAMETER = /&(?:amp;)?[a-z_]\w{0,32}=|[;,][A-Za-z_]{3,32}=|\\[nr]|<\/\w/;

/** The value that starts at `offset`, unless the quote there is the end of another string. */
export function valueAt(text: string, offset: number, extent: Extent, format: Format): Value | undefined {
  OPENING_QUOTE.lastIndex = offset;
  const { prefix = "", quote: written } = OPENING_QUOTE.exec(text)?.groups ?? {};
  const isBare = !written || (prefix !== "" && format.holdsSettings) || (written === "`" && extent !== "text") ||
    (extent === "field" && prefix !== "");
  if (isBare) return bareValue(text, offset, extent, format);
  const isRaw = /[r@]/.test(prefix) || (written[0] === "'" && format.hasRawSingleQuotes);
  // Three quotes may also be one that opens the value, and a doubled one that starts it.
  for (
    const quote of written.length < 3
      ? [written]
      : prefix === "@" || format.holdsSettings
      ? [written[0]]
      : [written, written[0]]
  ) {
    const from = offset + prefix.length + quote.length;
    if (endsString(text, from, quote)) return undefined;
    for (const pattern of isRaw ? [RAW[quote], ESCAPED[quote]] : [ESCAPED[quote], RAW[quote]]) {
      const content = pattern && read(pattern, text, from);
      if (content === undefined) continue;
      // Where quotes mean nothing, a value can start with one and go on after the next.
      const after = text.slice(from + content.length + 1, from + content.length + 3);
      const goesOn = extent === "line" && format.dialect === "settings" && /^(?:[^\s;,]|[;,]\S)/.test(after);
      if (!goesOn) return valueIn(from, content, quote);
    }
  }
  return extent === "line" ? bareValue(text, offset, extent, format) : undefined;
}

/** Whether the value is there to be read, and is not a variable that the format expands. */
export function isSpelledOut({ sample, quote }: Value, format: Format): boolean {
  return !(format.expandsVariables && quote !== "'" && isVariable(sample));
}

/** The quote before `from` closes the string that the name stands in, as in `"password: " + password`. */
function endsString(text: string, from: number, quote: string): boolean {
  return quote.length < 3 && /^(?:[\s,;)\]}+.%"'`]|$)/.test(text.charAt(from)) &&
    openQuotesAt(text, from - quote.length).includes(quote[0]);
}

function bareValue(text: string, from: number, extent: Extent, { dialect, holdsSettings }: Format): Value {
  const braced = extent === "field" && text[from] === "{" ? read(BARE.braced, text, from + 1) : undefined;
  if (braced !== undefined && text[from + braced.length + 2] === ";") return valueIn(from + 1, braced, "{");
  const hasComments = dialect === "yaml" || dialect === "environment";
  let content = read(BARE[extent === "line" && hasComments ? "yaml" : extent], text, from)!;
  if (extent !== "line" && /["'`]/.test(content)) {
    content = beforeQuote(content, openQuotesAt(text, from));
    // The string may have opened on another line.
    if (!holdsSettings) content = content.replace(/\\?["'`]+[,;.)\]}]*$/, "");
  }
  return valueIn(from, extent === "text" ? withoutSequel(content) : content.trimEnd(), "");
}

function withoutSequel(content: string): string {
  let end = content.search(NEXT_PARAMETER);
  if (end === -1) end = content.length;
  while (end > 0 && ".,;:)]}*".includes(content[end - 1])) end--;
  return content.slice(0, end);
}

/** `content` up to one of the `quotes` that close the strings around it. */
export function beforeQuote(content: string, quotes: string): string {
  for (let i = 0; i < content.length; i++) {
    const isEscape = content[i] === "\\";
    if (quotes.includes(content[i]) && (!isEscape || content[i + 1] === '"')) return content.slice(0, i);
    if (isEscape) i++;
  }
  return content;
}

function valueIn(from: number, content: string, quote: string): Value {
  return { from, to: from + content.length, sample: content.slice(0, SAMPLE_LENGTH), quote };
}

function read(pattern: RegExp, text: string, from: number): string | undefined {
  pattern.lastIndex = 0;
  const near = text.slice(from, from + REACH), content = pattern.exec(near)?.[0];
  const goesOn = near.length === REACH && (content === undefined || content.length >= REACH - 2);
  if (!goesOn || !/^[\w+/=.\s\\-]*$/.test(near.slice(SAMPLE_LENGTH))) return content;
  pattern.lastIndex = 0;
  return pattern.exec(text.slice(from, from + LONGEST))?.[0];
}
