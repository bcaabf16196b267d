/** Fetches pages as a well-behaved robot: only what robots.txt allows, and one at a time from each site. */

import { memoize } from "../../../../base/collections.ts";
import { HttpError } from "../../../../base/errors.ts";
import type { Http, HttpResponse } from "../../../../base/ports.ts";
import type { AddressPolicy } from "../../../../guard/addresses.ts";
import { NETWORK_POLICY } from "../../../../guard/network_policy.ts";
import { redirectTarget, urlLabel, urlRefusal } from "../../../../guard/urls.ts";
import { decodeText } from "../../../../text/decode.ts";
import type { Allowance } from "../../types.ts";
import { isSuccess, LONGEST_WAIT_SECONDS, sendOne, Turns } from "./request.ts";
import { parseRobots, type Robots } from "./robots.ts";

const MAX_BYTES = 2 * 1024 ** 2;
const HEADERS = { accept: "text/html, application/xhtml+xml, text/*;q=0.8" };

/** The site does not want the page fetched. The message says how that is known. */
export class Unwelcome extends Error {
  override name = "Unwelcome";
}

interface Site {
  turns: Turns;
  robots?: Robots;
  hasServed?: boolean;
  /** Why nothing more is asked of it in this run. */
  closed?: string;
}

/** Remembers each site for the length of a run. */
export class Crawler {
  private readonly siteAt = memoize<string, Site>(() => ({ turns: new Turns() }));

  constructor(private readonly http: Http, private readonly addresses?: AddressPolicy) {}

  /** The answer at the end of the redirects. Throws `Unwelcome` or an `HttpError`. */
  page(url: string, allowance: Allowance): Promise<HttpResponse> {
    return this.follow(url, (step) => {
      const site = this.siteAt(step.origin);
      return site.turns.take(() => this.visit(site, step, allowance));
    });
  }

  private async visit(site: Site, url: URL, allowance: Allowance): Promise<HttpResponse> {
    if (site.closed) throw new Unwelcome(site.closed);
    const { allows, delaySeconds } = site.robots ??= await this.robotsOf(site, url, allowance);
    if (!allows(url.pathname + url.search)) throw new Unwelcome(`robots.txt of ${url.host} disallows it`);
    const wait = site.hasServed ? delaySeconds : 0;
    if (wait > LONGEST_WAIT_SECONDS) throw new Unwelcome(`robots.txt of ${url.host} asks for ${wait} s between pages`);

    const request = { url: url.href, headers: HEADERS, maxBytes: MAX_BYTES, delayMs: wait * 1000 };
    const response = await sendOne(this.http, request, allowance);
    site.hasServed ||= redirectTarget(response) === undefined;
    if (response.status === 429) site.closed = `${url.host} takes no more requests for now`;
    return response;
  }

  /** A site without the file allows everything. One that cannot serve it just now allows nothing. */
  private async robotsOf(site: Site, { origin, host }: URL, allowance: Allowance): Promise<Robots> {
    const send = ({ href }: URL) => sendOne(this.http, { url: href, maxBytes: MAX_BYTES }, allowance);
    const response = await this.follow(`${origin}/robots.txt`, send);
    if (response.status >= 500 || response.status === 429) {
      site.closed = `robots.txt of ${host} could not be read (status ${response.status})`;
      throw new Unwelcome(site.closed);
    }
    return parseRobots(isSuccess(response) ? decodeText(response.body) : "");
  }

  private async follow(first: string, send: (url: URL) => Promise<HttpResponse>): Promise<HttpResponse> {
    let url = first;
    for (let redirects = 0; redirects <= NETWORK_POLICY.mostRedirects; redirects++) {
      // The port would refuse it too, but only after its site had been asked for robots.txt.
      const refusal = urlRefusal(url, this.addresses);
      if (refusal) throw new HttpError("refused", urlLabel(url), refusal);
      const response = await send(new URL(url));
      const target = redirectTarget(response);
      if (target === undefined) return response;
      url = target;
    }
    throw new HttpError("failed", urlLabel(first), `it redirects more than ${NETWORK_POLICY.mostRedirects} times`);
  }
}
