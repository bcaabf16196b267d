import { decodeText } from "../text/decode.ts";

/** As much as git looks at. */
const SNIFFED_BYTES = 8000;

/** Why a file that is named as text was not read. */
export const NOT_TEXT = "not UTF-8 text (binary, or UTF-16 without a byte order mark)";

/** Whether the bytes are no text. A stray NUL, as in a string literal, is forgiven in a file that is named as text. */
export function looksBinary(bytes: Uint8Array, isNamedAsText: boolean): boolean {
  const start = bytes.subarray(0, SNIFFED_BYTES);
  if (!start.includes(0)) return false;
  const head = decodeText(start);
  if (!head.includes("\0")) return false;
  return !isNamedAsText || [...head].filter((character) => character < "\t").length > Math.max(2, head.length / 100);
}
