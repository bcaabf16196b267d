/** The part of GitHub's REST API that dossiers use. */

import * as z from "zod";
import { HttpError } from "../../../../base/errors.ts";
import type { Http, HttpResponse } from "../../../../base/ports.ts";
import { decodeText } from "../../../../text/decode.ts";
import type { Allowance } from "../../types.ts";
import { Api, ApiError, secondsUntil } from "./api.ts";
import { GITHUB_LOGIN, GITHUB_REPOSITORY } from "./links.ts";

const PAGE_SIZE = 100;
const MOST_PAGES = 10;
const NEXT_LINK = /<([^<>]*)>;\s?rel="next"/;

const text = z.string().nullish();
const count = z.number().optional();

export const accountSchema = z.object({
  login: z.string().regex(GITHUB_LOGIN),
  type: text,
  name: text,
  bio: text,
  company: text,
  location: text,
  blog: text,
  followers: count,
  public_repos: count,
});

export const repositorySchema = z.object({
  full_name: z.string().regex(GITHUB_REPOSITORY),
  private: z.boolean().optional(),
  description: text,
  homepage: text,
  language: text,
  topics: z.array(z.string()).default([]),
  fork: z.boolean().default(false),
  archived: z.boolean().optional(),
  stargazers_count: z.number().default(0),
  pushed_at: text,
  license: z.object({ spdx_id: text }).nullish(),
  parent: z.object({ full_name: z.string().regex(GITHUB_REPOSITORY) }).optional(),
});

export const contributorSchema = z.object({ login: z.string().default(""), contributions: z.number() });

/** The first items of a list, each with the URL of its page. `shortfall` says why there are no more, if there are. */
export interface Listing<Item> {
  items: { item: Item; url: string }[];
  shortfall?: string;
}

/** Sends `token` to `base` and nowhere else. */
export class GitHubApi {
  private readonly api: Api;

  constructor(http: Http, base: string, token?: string) {
    this.api = new Api(http, {
      name: "GitHub",
      base,
      headers: {
        accept: "application/vnd.github+json",
        "x-github-api-version": "2022-11-28",
        ...token && { authorization: `Bearer ${token}` },
      },
      remedies: { 401: "renew or unset GITHUB_TOKEN", 429: token ? undefined : "set GITHUB_TOKEN" },
      isLimited: (response) => response.status === 403 && isRateLimit(response),
      pause: (response) => isSpent(response) ? secondsUntilReset(response) : undefined,
    });
  }

  /** One resource and the URL that gave it, or undefined when GitHub has none such. */
  async one<Item>(path: string, schema: z.ZodType<Item>, allowance: Allowance): Promise<[Item, string] | undefined> {
    const response = await this.api.get(path, allowance);
    return response.status === 404 ? undefined : [this.api.read(response, schema), response.url];
  }

  /** As many pages as the breadth can use. A page that fails ends the list, and those before it are kept. */
  async list<Item>(path: string, schema: z.ZodType<Item>, allowance: Allowance): Promise<Listing<Item>> {
    const items: Listing<Item>["items"] = [];
    let next: string | undefined = `${path}${path.includes("?") ? "&" : "?"}per_page=${PAGE_SIZE}`;
    try {
      for (let page = 0; next && page < MOST_PAGES && items.length < allowance.breadth; page++) {
        const response: HttpResponse = await this.api.get(next, allowance);
        // This is how an empty repository lists its contributors.
        if (response.status === 204) return { items };
        for (const item of this.api.read(response, z.array(schema))) items.push({ item, url: response.url });
        next = URL.parse(NEXT_LINK.exec(response.headers.link ?? "")?.[1] ?? "")?.href;
      }
      return { items, shortfall: next && "GitHub has more" };
    } catch (error) {
      if (error instanceof ApiError || error instanceof HttpError) return { items, shortfall: error.message };
      throw error;
    }
  }
}

function isSpent({ headers }: HttpResponse): boolean {
  return headers["x-ratelimit-remaining"] === "0";
}

/** Status 403 also means "forbidden", and only its message may tell a secondary rate limit from that. */
function isRateLimit(response: HttpResponse): boolean {
  return isSpent(response) || "retry-after" in response.headers || /rate limit/i.test(decodeText(response.body));
}

function secondsUntilReset(response: HttpResponse): number {
  const anHour = 3600;
  return secondsUntil(Number(response.headers["x-ratelimit-reset"]) * 1000, response) ?? anHour;
}
