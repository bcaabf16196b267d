/** The search services, each as a way to get one page of results. */

import * as z from "zod";
import type { Http, HttpResponse } from "../../../../base/ports.ts";
import { decodeText } from "../../../../text/decode.ts";
import type { Allowance } from "../../types.ts";
import { Api, ApiError } from "./api.ts";

/** A result. Its title and snippet are HTML. */
export interface Hit {
  url: string;
  title: string;
  snippet: string;
}

/** One search service. */
export interface Engine {
  name: string;
  /** The results at `cursor`, which starts at 0, and the cursor of the next page if there may be one. */
  page(query: string, cursor: number, allowance: Allowance): Promise<{ hits: Hit[]; next?: number }>;
}

const text = z.string().nullish().transform((value) => value ?? "");

const WIKIPEDIA = "https://en.wikipedia.org/";
const WIKIPEDIA_PAGE_SIZE = 50;
const SET_CONTACT = "see that PLUMB_CONTACT holds your email address or URL, which Wikimedia asks of every client";
const wikipediaSchema = z.union([
  z.object({ error: z.object({ code: z.string().regex(/^[\w-]{1,60}$/) }) }),
  z.object({
    query: z.object({ search: z.array(z.object({ title: z.string(), snippet: text })) }),
    continue: z.object({ sroffset: z.int() }).optional(),
  }),
]);

/** The Action API of the English Wikipedia, which needs no key. It reports errors with status 200. */
export function wikipedia(http: Http, base = WIKIPEDIA): Engine {
  const name = "Wikipedia";
  const isLimited = ({ body }: HttpResponse) => /^\{"error":\{"code":"(?:ratelimited|maxlag)"/.test(decodeText(body));
  // Wikimedia counts requests by the minute, and allows a client without a contact very few.
  const remedies = { 403: SET_CONTACT, 429: SET_CONTACT };
  const api = new Api(http, { name, base, isLimited, remedies, longestWaitSeconds: 60 });
  const article = (title: string) => encodeURI(title.toWellFormed().replaceAll(" ", "_")).replaceAll("?", "%3F");
  return {
    name,
    async page(query, cursor, allowance) {
      const path = withQuery("w/api.php", {
        action: "query",
        list: "search",
        srsearch: query,
        srprop: "snippet",
        srlimit: Math.min(allowance.breadth, WIKIPEDIA_PAGE_SIZE),
        sroffset: cursor,
        format: "json",
        formatversion: 2,
      });
      const answer = api.read(await api.get(path, allowance), wikipediaSchema);
      if ("error" in answer) throw new ApiError(`${name} reported the error "${answer.error.code}"`);
      const hits = answer.query.search.map((hit) => ({ ...hit, url: `${WIKIPEDIA}wiki/${article(hit.title)}` }));
      return { hits, next: answer.continue?.sroffset };
    },
  };
}

const searxngSchema = z.object({
  results: z.array(z.object({ url: text, title: text, content: text })),
  unresponsive_engines: z.array(z.unknown()).default([]),
});

/** Its limiter refuses a request that names no language, or that would not accept HTML. */
const SEARXNG_HEADERS = { "accept": "application/json, text/html;q=0.1", "accept-language": "en" };
const PASS_LIMITER = "have its limiter pass this machine (pass_ip in limiter.toml)";
const SEARXNG_REMEDIES = {
  // The limiter sends a client that it suspects to the start page.
  200: `check SEARXNG_URL, or ${PASS_LIMITER}`,
  403: "its settings must list json under search.formats",
  429: PASS_LIMITER,
};

/** The SearXNG instance at `address`. It does not say where its results end. */
export function searxng(http: Http, address: string): Engine {
  const name = "SearXNG";
  const url = URL.parse(address);
  if (url) url.pathname = url.pathname.replace(/\/(?:search\/?)?$|$/, "/");
  const api = url?.host &&
    new Api(http, { name, base: url.href, headers: SEARXNG_HEADERS, remedies: SEARXNG_REMEDIES });
  return {
    name,
    async page(query, cursor, allowance) {
      if (!api) throw new ApiError("SEARXNG_URL is not a URL; set it to one such as https://searx.example.org");
      const path = withQuery("search", { q: query, format: "json", pageno: cursor + 1 });
      const { results, unresponsive_engines } = api.read(await api.get(path, allowance), searxngSchema);
      if (cursor === 0 && results.length === 0 && unresponsive_engines.length > 0) {
        throw new ApiError(`${name} found nothing, and ${unresponsive_engines.length} of its engines did not answer`);
      }
      return { hits: results.map(({ url, title, content }) => ({ url, title, snippet: content })), next: cursor + 1 };
    },
  };
}

const BRAVE_PAGE_SIZE = 20;
const braveSchema = z.object({
  query: z.object({ more_results_available: z.boolean().nullish() }),
  web: z.object({ results: z.array(z.object({ url: text, title: text, description: text })) }).nullish(),
});

/** Brave's Web Search API. It charges by the request, so each asks for a full page. */
export function brave(http: Http, key: string, base = "https://api.search.brave.com/"): Engine {
  const name = "Brave Search";
  const checkKey = "check BRAVE_API_KEY";
  const api = new Api(http, {
    name,
    base,
    headers: { accept: "application/json", "x-subscription-token": key },
    tariff: "brave",
    remedies: { 401: checkKey, 403: checkKey, 422: checkKey },
    pause: bravePause,
  });
  return {
    name,
    async page(q, cursor, allowance) {
      const path = withQuery("res/v1/web/search", { q, count: BRAVE_PAGE_SIZE, offset: cursor });
      const { query, web } = api.read(await api.get(path, allowance), braveSchema);
      const hits = (web?.results ?? []).map(({ url, title, description }) => ({ url, title, snippet: description }));
      return { hits, next: query.more_results_available ? cursor + 1 : undefined };
    },
  };
}

/** Each header lists a figure for every window, such as a second and a month. A limit of 0 is no limit. */
function bravePause({ headers }: HttpResponse): number | undefined {
  const [limits, remaining, resets] = ["limit", "remaining", "reset"]
    .map((name) => headers[`x-ratelimit-${name}`]?.split(",").map(Number) ?? []);
  const waits = resets.filter((reset, window) => reset >= 0 && remaining[window] === 0 && limits[window] !== 0);
  return waits.length > 0 ? Math.max(...waits) : undefined;
}

function withQuery(path: string, parameters: Record<string, string | number>): string {
  return `${path}?${new URLSearchParams(Object.entries(parameters).map(([name, value]) => [name, `${value}`]))}`;
}
