/** Which entity a link stands for. */

import type { AddressPolicy } from "../../../../guard/addresses.ts";
import { urlRefusal } from "../../../../guard/urls.ts";
import type { Entity } from "../../types.ts";

/** The name of an account on GitHub. */
export const GITHUB_LOGIN = /^[a-z\d][\w-]{0,38}$/i;
/** `owner/name`. A name of dots alone would climb out of an API's path. */
export const GITHUB_REPOSITORY = /^[a-z\d][\w-]{0,38}\/(?!\.\.?$)[\w.-]{1,100}$/i;

/** First path segments on github.com that are no accounts. */
const GITHUB_PAGES = new Set(
  ("about advisories apps codespaces collections contact customer-stories enterprise events explore features issues " +
    "join login marketplace new notifications orgs pricing pulls readme resources search security settings signup " +
    "site solutions sponsors team topics trending user-attachments users").split(" "),
);

/** The account or repository that a URL on github.com lies in, and whether the URL is its front page. */
export function githubEntityOf(text: string): { entity: Entity; isFront: boolean } | undefined {
  const url = URL.parse(text);
  if (url?.host !== "github.com" && url?.host !== "www.github.com") return undefined;
  const [owner = "", repository, ...rest] = url.pathname.split("/").filter(Boolean);
  if (!GITHUB_LOGIN.test(owner) || GITHUB_PAGES.has(owner.toLowerCase())) return undefined;
  if (!repository) return { entity: { type: "username", name: owner }, isFront: true };
  const name = `${owner}/${repository.replace(/\.git$/, "")}`;
  return GITHUB_REPOSITORY.test(name) ? { entity: { type: "repo", name }, isFront: rest.length === 0 } : undefined;
}

/** An account, a repository or else the page itself; undefined when the guard would refuse the URL. */
export function linkedEntity(url: string, addresses?: AddressPolicy): Entity | undefined {
  if (urlRefusal(url, addresses)) return undefined;
  const github = githubEntityOf(url);
  return github?.isFront ? github.entity : { type: "url", name: withoutFragment(url) };
}

/** The URL of the whole page, in its normal spelling. */
export function withoutFragment(url: string): string {
  return new URL(url).href.split("#", 1)[0];
}
