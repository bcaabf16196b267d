/** The HTTP port: every URL is checked before it is requested, and so is every redirect. */

import { setTimeout as delay } from "node:timers/promises";
import config from "../../deno.json" with { type: "json" };
import { HttpError, messageOf } from "../base/errors.ts";
import type { Hosts, Http, HttpRequest, HttpResponse } from "../base/ports.ts";
import { type AddressPolicy, publicOnly } from "../guard/addresses.ts";
import { NETWORK_POLICY } from "../guard/network_policy.ts";
import { redirectTarget, urlLabel, urlRefusal } from "../guard/urls.ts";
import { exchange } from "./http_exchange.ts";

const PRODUCT = `plumb/${config.version}`;
const REDIRECTS_THAT_KEEP_A_BODY = [307, 308];
const FAILURES: Record<string, string> = {
  ENOTFOUND: "the host was not found",
  EAI_AGAIN: "the host's name could not be looked up",
  ECONNREFUSED: "the host refused the connection",
  ECONNRESET: "the connection was cut",
};

/** Reaches `hosts` and no others. Commands get it with the default `addresses`; tests name their own server. */
export class GuardedHttp implements Http {
  private readonly userAgent: string;

  /** `contact` tells a site how to reach the user. */
  constructor(private readonly hosts: Hosts, private readonly addresses: AddressPolicy = publicOnly, contact?: string) {
    this.userAgent = contact ? `${PRODUCT} (${contact})` : PRODUCT;
  }

  async send(request: HttpRequest): Promise<HttpResponse> {
    const { delayMs = 0, timeoutMs = NETWORK_POLICY.requestSeconds * 1000 } = request;
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), delayMs + timeoutMs);
    const signal = AbortSignal.any([timeout.signal, request.signal ?? []].flat());
    try {
      if (delayMs > 0) await delay(delayMs, undefined, { signal });
      return await this.follow(request, signal);
    } catch (error) {
      if (error instanceof HttpError) throw error;
      const label = urlLabel(request.url);
      if (signal.aborted) throw new HttpError("timeout", label, "the time ran out");
      throw new HttpError(error instanceof Deno.errors.NotCapable ? "refused" : "failed", label, reasonOf(error));
    } finally {
      clearTimeout(timer);
    }
  }

  private async follow(first: HttpRequest, signal: AbortSignal): Promise<HttpResponse> {
    let request = first;
    for (let redirects = 0; redirects <= NETWORK_POLICY.mostRedirects; redirects++) {
      this.check(request.url);
      const headers = { "user-agent": this.userAgent, ...request.headers };
      const response = await exchange({ ...request, headers }, this.addresses, signal);
      const next = redirected(request, response);
      if (!next) return response;
      request = next;
    }
    throw new HttpError("failed", urlLabel(first.url), `it redirects more than ${NETWORK_POLICY.mostRedirects} times`);
  }

  private check(url: string): void {
    const refusal = urlRefusal(url, this.addresses);
    if (refusal) throw new HttpError("refused", urlLabel(url), refusal);
    const { host } = new URL(url);
    if (this.hosts !== "public" && !this.hosts.includes(host)) {
      throw new HttpError("refused", urlLabel(url), `${host} is not among the hosts that this run may reach`);
    }
  }
}

function redirected(request: HttpRequest, response: HttpResponse): HttpRequest | undefined {
  const url = redirectTarget(response);
  if (url === undefined || request.redirect === "manual") return undefined;
  if (request.method === "POST" && !REDIRECTS_THAT_KEEP_A_BODY.includes(response.status)) return undefined;
  // Any header may be a credential, so none goes to another origin.
  const isSameOrigin = URL.parse(url)?.origin === new URL(request.url).origin;
  return { ...request, url, headers: isSameOrigin ? request.headers : {} };
}

function reasonOf(error: unknown): string {
  if (error instanceof Deno.errors.NotCapable) return "the sandbox denies its address";
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  return FAILURES[code] ?? (messageOf(error) || code);
}
