/** An answer from a web server as a page. */

import type { HttpResponse } from "../../../../base/ports.ts";
import { decodeDeclared, decodeText } from "../../../../text/decode.ts";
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
    return readHtml(decodeDeclared(body, declared?.[1]));
  }
  if (!type.startsWith("text/")) return undefined;
  const text = decodeDeclared(body, CHARSET.exec(type)?.[1]);
  const links = (text.match(BARE_URL) ?? []).map((link) => link.replace(/[.,;:!?*]{1,3}$/, ""));
  return { title: "", meta: new Map(), content: text, everything: text, links, isCut: false };
}
