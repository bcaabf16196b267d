/** An answer from a web server as a page. */

import { decodeText, utf16Encoding } from "../../../base/decode.ts";
import type { HttpResponse } from "../../../ports.ts";
import { type Page, readHtml } from "./html.ts";

const CHARSET = /charset\s?=\s?["']?([\w-]+)/i;
/** A page declares its encoding within this many bytes. */
const PREAMBLE = 1024;
const BARE_URL = /https?:\/\/[^\s<>"'`()[\]]+/g;

/** Undefined when the answer is neither HTML nor text. */
export function pageOf({ headers, body }: HttpResponse): Page | undefined {
  const type = (headers["content-type"] ?? "text/html").trim().toLowerCase();
  if (/^(?:text\/html|application\/xhtml\+xml)\b/.test(type)) {
    const declared = CHARSET.exec(type) ?? CHARSET.exec(decodeText(body.subarray(0, PREAMBLE)));
    return readHtml(decodedAs(declared?.[1], body));
  }
  if (!type.startsWith("text/")) return undefined;
  const text = decodedAs(CHARSET.exec(type)?.[1], body);
  const links = (text.match(BARE_URL) ?? []).map((link) => link.replace(/[.,;:!?*]{1,3}$/, ""));
  return { title: "", meta: new Map(), content: text, everything: text, links, isCut: false };
}

/** A byte order mark outranks what is declared, and an encoding that is not known is guessed. */
function decodedAs(charset: string | undefined, body: Uint8Array): string {
  const hasMark = utf16Encoding(body) || body[0] === 0xef && body[1] === 0xbb;
  try {
    return charset && !hasMark ? new TextDecoder(charset).decode(body) : decodeText(body);
  } catch {
    return decodeText(body);
  }
}
