/** The one way from bytes to text: UTF-8, or what a byte order mark says. No encoding is ever guessed. */

import { Buffer } from "node:buffer";
import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding-lite.js";

/** The text of a file, without a byte order mark and with `\n` for line ends. Invalid bytes become U+FFFD. */
export function decodeText(bytes: Uint8Array): string {
  return decodeVerbatim(bytes).replace(/\r\n?/g, "\n");
}

/** Like `decodeText`, with the line ends as they are. */
export function decodeVerbatim(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

/** The text of a web page in the charset that it declares. The runtime has the East Asian tables, the library not. */
export function decodeDeclared(bytes: Uint8Array, charset = ""): string {
  const encoding = getBOMEncoding(bytes) ?? normalizeEncoding(charset);
  return encoding && encoding !== "replacement" ? new TextDecoder(encoding).decode(bytes) : decodeText(bytes);
}

/** `text` in the encoding of `original`, and with its byte order mark. */
export function encodeLike(original: Uint8Array, text: string): Uint8Array {
  const encoding = getBOMEncoding(original);
  const bytes = Buffer.from(encoding ? `\uFEFF${text}` : text, encoding?.startsWith("utf-16") ? "utf16le" : "utf8");
  return new Uint8Array(encoding === "utf-16be" ? bytes.swap16() : bytes);
}

/** Where decoding loses bytes, if it does. Such a file must not be rewritten. `text` is what `decodeText` gave. */
export function encodingProblem(
  bytes: Uint8Array,
  text: string = decodeText(bytes),
): { line: number; reason: string } | undefined {
  const first = text.indexOf("\uFFFD");
  if (first === -1 || Buffer.compare(encodeLike(bytes, decodeVerbatim(bytes)), bytes) === 0) return undefined;
  const encoding = (getBOMEncoding(bytes) ?? "utf-8").toUpperCase();
  return { line: text.slice(0, first).split("\n").length, reason: `not valid ${encoding}` };
}
