/** Asks a server for one commit without its history, in version 2 of git's protocol: see gitprotocol-v2(5). */

import { Buffer } from "node:buffer";
import type { HttpRequest, HttpResponse } from "../base/ports.ts";

/** A server that does not give what was asked for. The message may quote it. */
export class RemoteError extends Error {
  override name = "RemoteError";
}

/** Sends a request, within the caller's bound on time. */
export type Send = (request: HttpRequest) => Promise<HttpResponse>;

const ADVERTISEMENT = "/info/refs?service=git-upload-pack";
const LARGEST_ADVERTISEMENT = 16 * 1024 * 1024;
/** Some hosts answer the protocol only to an agent whose name starts like git's. */
const HEADERS = { "git-protocol": "version=2", "user-agent": "git/2 (plumb)" };
const [DELIMITER, FLUSH] = ["0001", "0000"];
const [PACK_BAND, ERROR_BAND] = [1, 3];

/** The pack that the repository at `url` sends for `commit`. Whether it holds that commit is for the caller to check. */
export async function fetchPack(send: Send, url: string, commit: string, maxBytes: number): Promise<Buffer> {
  const offer = accepted(await send({ url: url + ADVERTISEMENT, headers: HEADERS, maxBytes: LARGEST_ADVERTISEMENT }));
  if (!offer.url.startsWith(new URL(url).protocol) || !offer.url.endsWith(ADVERTISEMENT)) {
    throw new RemoteError("it redirects to something other than a repository");
  }
  if (!packetsOf(offer.body).map(textOf).some((line) => /^fetch=(?:.* )?shallow\b/.test(line))) {
    throw new RemoteError("the server offers no shallow fetch in version 2 of git's protocol");
  }
  const wishes = [`want ${commit}`, "deepen 1", "ofs-delta", "no-progress", "done"];
  const answer = await send({
    url: `${offer.url.slice(0, -ADVERTISEMENT.length)}/git-upload-pack`,
    method: "POST",
    headers: { ...HEADERS, "content-type": "application/x-git-upload-pack-request" },
    body: Buffer.from([packet("command=fetch"), DELIMITER, ...wishes.map(packet), FLUSH].join("")),
    maxBytes,
  });
  return packIn(accepted(answer).body);
}

function accepted(response: HttpResponse): HttpResponse {
  if (response.status === 200) return response;
  const isHidden = [401, 403, 404].includes(response.status);
  throw new RemoteError(
    `the server answered ${response.status}${isHidden ? ", so no public repository is there" : ""}`,
  );
}

/** Gathers the pack at the start of `body` itself, which would otherwise be in memory twice. */
function packIn(body: Uint8Array): Buffer {
  let size: number | undefined;
  for (const data of packetsOf(body)) {
    if (size === undefined) {
      if (textOf(data).startsWith("ERR ")) throw new RemoteError(`the server says "${textOf(data).slice(4)}"`);
      if (textOf(data) === "packfile") size = 0;
    } else if (data[0] === ERROR_BAND) throw new RemoteError(`the server says "${textOf(data.subarray(1))}"`);
    else if (data[0] === PACK_BAND) size += data.copy(body, size, 1);
  }
  if (!size) throw new RemoteError("the server sent no pack");
  return Buffer.from(body.buffer, body.byteOffset, size);
}

function packet(line: string): string {
  return `${(line.length + 5).toString(16).padStart(4, "0")}${line}\n`;
}

/** The content of each packet. Its first four hex digits give its length; a length below four only separates. */
function* packetsOf(body: Uint8Array): Generator<Buffer> {
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.length);
  for (let at = 0; at < bytes.length;) {
    const digits = bytes.toString("latin1", at, at + 4);
    if (!/^[0-9a-f]{4}$/i.test(digits)) throw new RemoteError("the answer is not in git's protocol");
    const end = at + Math.max(4, parseInt(digits, 16));
    if (end > bytes.length) throw new RemoteError("the answer was cut short");
    if (end > at + 4) yield bytes.subarray(at + 4, end);
    at = end;
  }
}

function textOf(data: Buffer): string {
  return data.toString().trim();
}
