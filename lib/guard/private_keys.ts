/** Finds the body of a PEM block line by line, so that the quotes, escapes and comment marks around it stay. */

import type { SecretRange } from "./secret_policy.ts";

/** The end of the marker that opens a private key. */
export const PRIVATE_KEY_HINT = "private key";

const OPENING = /(?<=-----? ?BEGIN [A-Z0-9 ]{0,30})PRIVATE KEY(?: BLOCK)? ?-----?/y;
const HEADER = /(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]{0,100}?(?=[\r\n\\]| DEK-| [\w+/]{40})/;
const FILLER = /\\{1,2}[rn]|[\s"'`,.*#>\\]|(?:\+|\/\/[/!]?)(?=[\s"'`])|\bb(?=["'])/;
const GAP = new RegExp(`(?:${HEADER.source}|${FILLER.source}){0,400}`, "y");
const BASE64 = /[A-Za-z0-9+/=]+/y;
const SHORTEST_LINE = 16;

/** The lines of the key whose opening marker has its hint at `offset`. The closing marker may be missing. */
export function privateKeyAt(text: string, offset: number): SecretRange[] {
  const lines: SecretRange[] = [];
  for (let end = endOfMatch(OPENING, text, offset); end !== undefined;) {
    const from = endOfMatch(GAP, text, end)!;
    end = endOfMatch(BASE64, text, from);
    if (end === undefined) break;
    const isBody = end - from >= SHORTEST_LINE
      ? lines.length > 0 || !/^(.)\1*$|redacted/.test(text.slice(from, end))
      : lines.length > 0 && isLastLine(text, end);
    if (!isBody) break;
    lines.push({ kind: "private-key", from, to: end });
  }
  return lines;
}

/** Padding, a checksum or the closing marker tell a short last line from a word that follows a key cut off. */
function isLastLine(text: string, end: number): boolean {
  return text[end - 1] === "=" || /^(?:----|=[\w+/]{4})/.test(text.slice(endOfMatch(GAP, text, end)).slice(0, 5));
}

function endOfMatch(pattern: RegExp, text: string, offset: number): number | undefined {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}
