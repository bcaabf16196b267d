/** Servers on loopback, and a client that can reach nothing else. */

import type { Http } from "../../lib/base/ports.ts";
import { GuardedHttp } from "../../lib/host/guarded_http.ts";

/** An address policy that refuses every name, so nothing is ever looked up. */
export function loopbackOnly(host: string): string | undefined {
  return host === "127.0.0.1" ? undefined : "not a test server";
}

/** Answers a request; `url` is the request's. */
export type Handler = (url: URL, request: Request) => Response | Promise<Response>;

/** An HTTP server on a free port, which records what it is asked. */
export class LoopbackServer implements AsyncDisposable {
  readonly requests: { path: string; headers: Headers }[] = [];
  readonly port: number;
  readonly host: string;
  readonly origin: string;
  private readonly stop = new AbortController();
  private readonly server: Deno.HttpServer<Deno.NetAddr>;

  constructor(handle: Handler) {
    this.server = Deno.serve({ hostname: "127.0.0.1", port: 0, signal: this.stop.signal, onListen() {} }, (request) => {
      const url = new URL(request.url);
      this.requests.push({ path: url.pathname + url.search, headers: new Headers(request.headers) });
      return handle(url, request);
    });
    this.port = this.server.addr.port;
    this.host = `127.0.0.1:${this.port}`;
    this.origin = `http://${this.host}`;
  }

  /** The paths asked for so far, each with its query. */
  get paths(): string[] {
    return this.requests.map(({ path }) => path);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.stop.abort();
    await this.server.finished;
  }
}

/** The real client, confined to these servers. */
export function clientOf(...servers: LoopbackServer[]): Http {
  return new GuardedHttp(servers.map(({ host }) => host), loopbackOnly);
}

/** An answer that redirects. Unlike `Response.redirect`, it takes any text. */
export function redirectTo(location: string, status = 302): Response {
  return new Response(null, { status, headers: { location } });
}
