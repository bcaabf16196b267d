/** A cohort: public repositories, each pinned to one commit. */

import * as z from "zod";
import { sortedBy, sortedSet } from "../../base/order.ts";
import { withoutRepeats } from "../../text/json_input.ts";
import { versionSchema } from "./policy.ts";

/** One repository at one commit. */
export interface Pin {
  url: string;
  commit: string;
}

/** The part of a cohort that one run takes; `index` counts from 1. */
export interface Shard {
  index: number;
  count: number;
}

/** Two segments at least, and more for GitLab's subgroups. */
const REPOSITORY_PATH = /^(?:\/[\w~.-]+){2,20}\/?$/;
const ONE_TO_128 = "expected 1 to 128 repositories";

const pinSchema = z.string().trim().transform((text, { issues }): Pin => {
  const url = URL.parse(text);
  const message = faultOf(url);
  if (url && message === undefined) {
    return { url: url.origin + url.pathname.replace(/\/$/, ""), commit: url.hash.slice(1).toLowerCase() };
  }
  issues.push({ code: "custom", input: text, message });
  return z.NEVER;
});

function faultOf(url: URL | null): string | undefined {
  if (url?.protocol !== "https:" || url.search !== "" || !REPOSITORY_PATH.test(url.pathname)) {
    return "expected https://host/owner/repo#COMMIT";
  }
  if (url.username !== "" || url.password !== "") return "a public repository needs no credentials; remove them";
  if (!/^#[0-9a-f]{40}$/i.test(url.hash)) return "expected # and a commit's full id, 40 hex digits, after the URL";
}

/** Gives the pins in one order, however the file lists them. */
export const cohortSchema = z.strictObject({
  version: versionSchema,
  public_repositories: z.array(pinSchema).min(1, ONE_TO_128).max(128, { error: ONE_TO_128, abort: true })
    .check(withoutRepeats(identityOf)),
}).transform(({ public_repositories }) => sortedBy(public_repositories, identityOf));

function identityOf({ url, commit }: Pin): string {
  return `${repositoryKey(url)}#${commit}`;
}

/** The same for every spelling of one repository's URL. */
export function repositoryKey(url: string): string {
  return url.toLowerCase().replace(/\.git$/, "");
}

/** The pins of one shard. They are dealt out in turn, so shards differ in size by one at most. */
export function pinsOfShard(pins: readonly Pin[], { index, count }: Shard = { index: 1, count: 1 }): Pin[] {
  return pins.filter((_, position) => position % count === index - 1);
}

/** The hosts that the pins name, with any port. */
export function hostsOf(pins: readonly Pin[]): string[] {
  return sortedSet(pins.map(({ url }) => new URL(url).host));
}
