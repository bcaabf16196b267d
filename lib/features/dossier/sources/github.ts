/** The `github` source: public accounts and repositories. */

import type * as z from "zod";
import { sortedBy } from "../../../base/order.ts";
import type { Http } from "../../../base/ports.ts";
import type { Allowance, Answer, Attributes, Entity, Finding, Lead, Source } from "../types.ts";
import { accountSchema, contributorSchema, GitHubApi, type Listing, repositorySchema } from "./online/github_api.ts";
import { GITHUB_LOGIN, GITHUB_REPOSITORY, githubEntityOf, linkedEntity } from "./online/links.ts";
import { attributesOf, excerpt, screen } from "./online/screen.ts";

type Repository = z.output<typeof repositorySchema>;

/** `base` is where the REST API is served. */
export function githubSource(http: Http, token?: string, base = "https://api.github.com/"): Source {
  const api = new GitHubApi(http, base, token);
  return {
    ask({ type, name }, allowance) {
      if (type === "username" && GITHUB_LOGIN.test(name)) return askAccount(api, name, allowance);
      if (type === "repo" && GITHUB_REPOSITORY.test(name)) return askRepository(api, name, allowance);
      const entity = type === "url" ? githubEntityOf(name)?.entity : undefined;
      return { leads: entity ? [stated(name, "belongs-to", entity)] : [] };
    },
  };
}

async function askAccount(api: GitHubApi, login: string, allowance: Allowance): Promise<Answer> {
  const found = await api.one(`users/${login}`, accountSchema, allowance);
  if (!found) return unknown(`GitHub has no account ${login}`);
  const [{ type, name, bio, company, location, blog, followers, public_repos }, url] = found;
  const findings = screen(url, [type, name, bio, company, location, blog]);
  if (findings.length > 0) return { leads: [], findings };

  const listing = await api.list(`users/${login}/repos?type=owner&sort=pushed`, repositorySchema, allowance);
  const leads = homepage(url, blog);
  const ranked = sortedBy(listing.items, ({ item }) => Number(item.fork), ({ item }) => -item.stargazers_count);
  for (const { item, url } of ranked.filter(({ item }) => !item.private)) {
    const rejections = screenRepository(`https://github.com/${item.full_name}`, item);
    findings.push(...rejections);
    if (rejections.length > 0) continue;
    leads.push(stated(url, "owns", { type: "repo", name: item.full_name, attrs: describe(item) }));
  }
  const facts = { summary: bio || name, name, account: type, company, location, followers, repositories: public_repos };
  return { attrs: attributesOf(facts), leads, findings: [...findings, ...unread(listing, `repositories of ${login}`)] };
}

async function askRepository(api: GitHubApi, name: string, allowance: Allowance): Promise<Answer> {
  const found = await api.one(`repos/${name}`, repositorySchema, allowance);
  // A token can show a private repository, which has no place in a dossier that may be shared.
  if (!found || found[0].private) return unknown(`GitHub has no public repository ${name}`);
  const [repository, url] = found;
  const findings = screenRepository(url, repository);
  if (findings.length > 0) return { leads: [], findings };

  const { full_name, parent, topics } = repository;
  const listing = await api.list(`repos/${full_name}/contributors`, contributorSchema, allowance);
  // A bot's name ends in "[bot]", which no account's can.
  const contributors = listing.items.filter(({ item }) => GITHUB_LOGIN.test(item.login)).map(({ item, url }) => ({
    ...stated(url, "contributes-to", { type: "username", name: item.login }),
    isInbound: true,
    attrs: { commits: item.contributions },
  }));
  const leads = [
    { ...stated(url, "owns", { type: "username", name: full_name.split("/")[0] }), isInbound: true },
    ...parent ? [stated(url, "forks", { type: "repo", name: parent.full_name })] : [],
    ...homepage(url, repository.homepage),
    ...contributors,
    ...topics.map((topic) => stated(url, "is-about", { type: "concept", name: excerpt(topic) })),
  ];
  return { attrs: describe(repository), leads, findings: unread(listing, `contributors to ${name}`) };
}

function screenRepository(url: string, { description, homepage, language, topics }: Repository): Finding[] {
  return screen(url, [description, homepage, language, ...topics]);
}

function describe(
  { description, language, stargazers_count, fork, archived, pushed_at, license }: Repository,
): Attributes {
  return attributesOf({
    summary: description,
    language,
    stars: stargazers_count,
    fork,
    archived,
    pushedAt: pushed_at,
    license: license?.spdx_id,
  });
}

/** People leave the scheme out of these fields. */
function homepage(url: string, typed: string | null | undefined): Lead[] {
  const link = typed?.trim();
  const entity = link && linkedEntity(link.includes("://") ? link : `https://${link}`);
  return entity ? [stated(url, "links-to", entity)] : [];
}

function stated(url: string, kind: string, entity: Entity): Lead {
  return { entity, kind, confidence: "high", evidence: [{ url }] };
}

function unknown(detail: string): Answer {
  return { leads: [], findings: [{ kind: "skipped", detail }] };
}

function unread({ items, shortfall }: Listing<unknown>, what: string): Finding[] {
  return shortfall ? [{ kind: "skipped", detail: `Read ${items.length} of the ${what}: ${shortfall}` }] : [];
}
