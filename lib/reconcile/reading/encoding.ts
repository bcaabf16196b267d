/** Reads a file so that writing it again gives the same bytes: its encoding, byte order mark and line ends stay. */

import { Buffer } from "node:buffer";
import { utf16Encoding } from "../../base/decode.ts";

export interface Decoded {
  /** Without the byte order mark, and with the line ends as they are. */
  text: string;
  /** Other text in the form that this was saved in. Missing when the bytes are damaged and would not survive. */
  encode?(text: string): Uint8Array;
}

const BOM = "\uFEFF";
const WINDOWS_1252 = new TextDecoder("windows-1252").decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));

const ENCODERS = {
  "utf-8": (text: string) => Buffer.from(text),
  "utf-16le": (text: string) => Buffer.from(text, "utf16le"),
  "utf-16be": (text: string) => Buffer.from(text, "utf16le").swap16(),
  "windows-1252": (text: string) =>
    Buffer.from([...text].map((character) => WINDOWS_1252.indexOf(WINDOWS_1252.includes(character) ? character : "?"))),
};

/** The text of a file, and the way back to its bytes. */
export function decodeExactly(bytes: Uint8Array): Decoded {
  const encoding = utf16Encoding(bytes) ?? "utf-8";
  const decoded = decodeAs(encoding, bytes);
  const hasMark = encoding !== "utf-8" || bytes[0] === 0xef;
  return decoded.encode || hasMark ? decoded : decodeAs("windows-1252", bytes);
}

function decodeAs(encoding: keyof typeof ENCODERS, bytes: Uint8Array): Decoded {
  const whole = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  const mark = whole.startsWith(BOM) ? BOM : "";
  const text = whole.slice(mark.length);
  const encode = (other: string) => new Uint8Array(ENCODERS[encoding](mark + other));
  return Buffer.compare(encode(text), bytes) === 0 ? { text, encode } : { text };
}
