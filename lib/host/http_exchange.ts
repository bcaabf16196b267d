/**
 * One request and its answer, on a connection of their own. It is built on `node:http` because `fetch` neither tells
 * which address a name resolved to nor bounds what it decompresses.
 */

import { Buffer } from "node:buffer";
import { type IncomingMessage, request as httpRequest } from "node:http";
import { connect, isIP, type Socket } from "node:net";
import { connect as connectSecurely } from "node:tls";
import { gunzipSync, inflateSync } from "node:zlib";
import { HttpError } from "../base/errors.ts";
import type { HttpRequest, HttpResponse } from "../base/ports.ts";
import type { AddressPolicy } from "../guard/addresses.ts";
import { urlLabel } from "../guard/urls.ts";

const DECODERS = new Map([["gzip", gunzipSync], ["deflate", inflateSync]]);

/** Sends `request` to a URL that has been checked, and follows no redirect. Aborting `signal` closes the connection. */
export async function exchange(
  request: HttpRequest,
  addresses: AddressPolicy,
  signal: AbortSignal,
): Promise<HttpResponse> {
  signal.throwIfAborted();
  const url = new URL(request.url);
  const socket = connectTo(url, addresses);
  const close = () => socket.destroy(new Error("aborted"));
  signal.addEventListener("abort", close);
  try {
    const answer = await ask(socket, url, request);
    const headers = Object.entries(answer.headers).map(([name, value]) => [name, [value].flat().join(", ")]);
    const body = decompressed(await bodyOf(answer, request), answer.headers["content-encoding"], request);
    // A body that ends with its connection looks whole when it was cut off from here.
    signal.throwIfAborted();
    return { url: url.href, status: answer.statusCode!, headers: Object.fromEntries(headers), body };
  } finally {
    signal.removeEventListener("abort", close);
    socket.destroy();
  }
}

/**
 * The socket resolves its name once, announces each address before it tries any, and gives up if it was destroyed
 * meanwhile. So it can only connect to an address that was checked, whatever the name resolves to a moment later.
 */
function connectTo(url: URL, addresses: AddressPolicy): Socket {
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const socket = url.protocol === "https:"
    ? connectSecurely({ host, port: Number(url.port || 443), servername: isIP(host) ? undefined : host })
    : connect({ host, port: Number(url.port || 80) });
  return socket.on("lookup", (error, address) => {
    const fault = error ? undefined : addresses(address);
    if (fault) socket.destroy(new HttpError("refused", urlLabel(url.href), `${host} resolves to ${fault}`));
  });
}

function ask(socket: Socket, url: URL, { method, headers, body }: HttpRequest): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    socket.on("error", reject).on("close", () => reject(new Error("the connection closed without an answer")));
    httpRequest({
      createConnection: () => socket,
      method,
      path: url.pathname + url.search,
      headers: { ...headers, host: url.host, "accept-encoding": "gzip" },
    }, resolve).on("error", reject).end(body);
  });
}

async function bodyOf(answer: IncomingMessage, request: HttpRequest): Promise<Uint8Array> {
  if (Number(answer.headers["content-length"]) > request.maxBytes) throw tooLarge(request);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of answer) {
    size += chunk.length;
    if (size > request.maxBytes) throw tooLarge(request);
    chunks.push(chunk);
  }
  return plain(Buffer.concat(chunks));
}

function decompressed(body: Uint8Array, encoding: string | undefined, request: HttpRequest): Uint8Array {
  const name = encoding?.toLowerCase().replace(/^x-/, "") || "identity";
  if (name === "identity" || body.length === 0) return body;
  const decode = DECODERS.get(name);
  if (!decode) throw new Error("the answer is compressed in a way that was not asked for");
  try {
    return plain(decode(body, { maxOutputLength: request.maxBytes }));
  } catch (error) {
    throw error instanceof RangeError ? tooLarge(request) : new Error("the compressed answer is damaged");
  }
}

function plain({ buffer, byteOffset, length }: Buffer): Uint8Array {
  return new Uint8Array(buffer, byteOffset, length);
}

function tooLarge({ url, maxBytes }: HttpRequest): HttpError {
  return new HttpError("too-large", urlLabel(url), `the answer is larger than ${maxBytes} bytes`);
}
