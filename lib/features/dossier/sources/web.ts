/** The `web` source: what a page is about, and what it links to. */

import { distinctBy } from "../../../base/collections.ts";
import { HttpError } from "../../../base/errors.ts";
import type { Http, HttpResponse } from "../../../base/ports.ts";
import { counted } from "../../../base/text.ts";
import type { AddressPolicy } from "../../../guard/addresses.ts";
import { NETWORK_POLICY } from "../../../guard/network_policy.ts";
import { urlLabel, urlRefusal } from "../../../guard/urls.ts";
import type { Answer, Entity, Finding, Lead, Source } from "../types.ts";
import { Crawler, Unwelcome } from "./online/crawler.ts";
import type { Page } from "./online/html.ts";
import { linkedEntity, withoutFragment } from "./online/links.ts";
import { pageOf } from "./online/page.ts";
import { isSuccess } from "./online/request.ts";
import { attributesOf, excerpt, rejected, screen, skipped } from "./online/screen.ts";

const MOST_LINKS = 200;
const MOST_KEYWORDS = 10;

/** `addresses` is the policy that `http` keeps to. */
export function webSource(http: Http, addresses?: AddressPolicy): Source {
  const crawler = new Crawler(http, addresses);
  return {
    async ask({ type, name }, allowance) {
      if (type !== "url") return { leads: [] };
      try {
        return answerFrom(name, await crawler.page(name, allowance), addresses);
      } catch (error) {
        return { leads: [], findings: [findingFor(urlRefusal(name, addresses) ? urlLabel(name) : name, error)] };
      }
    },
  };
}

/** What a guard or the site ruled out is a finding. Anything else is a failure, and is thrown again. */
function findingFor(url: string, error: unknown): Finding {
  if (error instanceof Unwelcome) return skipped(url, error.message);
  if (error instanceof HttpError && error.kind === "too-large") return skipped(url, error.message);
  if (error instanceof HttpError && error.kind === "refused") return rejected(url, error.message);
  throw error;
}

function answerFrom(asked: string, response: HttpResponse, addresses?: AddressPolicy): Answer {
  const url = withoutFragment(response.url);
  if (!isSuccess(response)) throw new HttpError("failed", urlLabel(url), `it answered with status ${response.status}`);
  const page = pageOf(response);
  if (!page) return { leads: [], findings: [skipped(url, "It is neither HTML nor text")] };
  const findings = screen(asked, [page.everything, page.content]);
  if (findings.length > 0) return { leads: [], findings };
  if (page.isCut) findings.push(skipped(url, "The rest of the page is nested too deeply to read"));

  const own = [url, withoutFragment(asked)];
  const { links, unread } = linksOf(page, url);
  const linked = links.filter((link) => !own.includes(link)).map((link) => linkedEntity(link, addresses));
  const refused = linked.filter((entity) => !entity).length;
  if (refused > 0) findings.push(skipped(url, `Left out ${counted(refused, "link")} that the URL guard refuses`));
  if (unread > 0) findings.push(skipped(url, `Left out ${counted(unread, "link")} after the first ${MOST_LINKS}`));

  const attrs = attributesOf({
    title: page.title.trim() || page.meta.get("og:title"),
    summary: page.meta.get("description") ?? page.meta.get("og:description") ?? page.content,
    redirectsTo: url === own[1] ? undefined : url,
  });
  return { attrs, leads: leadsOf(page, linked.filter((entity) => entity !== undefined), url), findings };
}

/** The first links to web pages, as absolute URLs. They are cut first, as a long base would be copied into each. */
function linksOf(page: Page, url: string): { links: string[]; unread: number } {
  const base = (page.base && page.base.length <= NETWORK_POLICY.longestUrl && URL.parse(page.base, url)) || url;
  const written = [...new Set(page.links.map((link) => link.split("#", 1)[0]))].filter(Boolean);
  const resolved = written.slice(0, MOST_LINKS).flatMap((link) => URL.parse(link, base)?.href ?? []);
  return { links: resolved.filter((link) => /^https?:/.test(link)), unread: written.slice(MOST_LINKS).length };
}

function leadsOf({ meta }: Page, linked: Entity[], url: string): Lead[] {
  const evidence: Lead["evidence"] = [{ url }];
  const author = excerpt(meta.get("author") ?? "");
  const keywords = (meta.get("keywords") ?? "").split(",", MOST_KEYWORDS).map(excerpt).filter(Boolean);
  const leads: Lead[] = [];
  if (author) {
    const entity: Entity = { type: "person", name: author };
    leads.push({ entity, kind: "authored", isInbound: true, confidence: "medium", evidence });
  }
  for (const entity of linked) leads.push({ entity, kind: "links-to", confidence: "high", evidence });
  for (const name of keywords) {
    leads.push({ entity: { type: "concept", name }, kind: "is-about", confidence: "low", evidence });
  }
  return distinctBy(leads, ({ entity }) => `${entity.type}:${entity.name}`);
}
