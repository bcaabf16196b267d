/** The `search` source: pages that a search for a concept or a handle finds. */

import { distinctBy } from "../../../base/collections.ts";
import { HttpError } from "../../../base/errors.ts";
import { sortedBy } from "../../../base/order.ts";
import type { Network } from "../../../base/ports.ts";
import { findSecrets } from "../../../guard/secrets.ts";
import { urlLabel } from "../../../guard/urls.ts";
import type { Allowance, Answer, Finding, Lead, Source } from "../types.ts";
import { ApiError } from "./online/api.ts";
import { brave, type Engine, type Hit, searxng, wikipedia } from "./online/engines.ts";
import { readHtml } from "./online/html.ts";
import { linkedEntity } from "./online/links.ts";
import { attributesOf, rejected, screen } from "./online/screen.ts";

/** The strictest of the engines' own limits: Wikipedia's on characters, and Brave's on words and on pages. */
const LONGEST_QUERY = 300;
const MOST_WORDS = 50;
const MOST_PAGES = 10;

interface Results {
  engine: string;
  hits: Hit[];
  /** Why the paging ended early. */
  failure?: string;
}

/** The engines that the environment configures, and Wikipedia. */
export function enginesOf({ http, variables: { SEARXNG_URL, BRAVE_API_KEY } }: Network): Engine[] {
  return [
    ...SEARXNG_URL ? [searxng(http, SEARXNG_URL)] : [],
    ...BRAVE_API_KEY ? [brave(http, BRAVE_API_KEY)] : [],
    wikipedia(http),
  ];
}

/** Asks all the engines at once. It fails only when every one of them does. */
export function searchSource(engines: Engine[]): Source {
  return {
    async ask({ name: query }, allowance) {
      const fault = faultOf(query);
      if (fault) return { leads: [], findings: [{ kind: "skipped", detail: `Not searched for, because it ${fault}` }] };
      const results = await Promise.all(engines.map((engine) => search(engine, query, allowance)));
      if (results.every(({ hits, failure }) => failure && hits.length === 0)) {
        throw new ApiError(results.map(({ failure }) => failure).join(". "));
      }
      return answerFrom(results);
    },
  };
}

function faultOf(query: string): string | undefined {
  if (query.length > LONGEST_QUERY || query.split(/\s+/).length > MOST_WORDS) return "is too long for a query";
  return findSecrets(query).length > 0 ? "holds a secret" : undefined;
}

/** Pages on until the breadth is filled, or a page brings nothing new. */
async function search(engine: Engine, query: string, allowance: Allowance): Promise<Results> {
  let hits: Hit[] = [];
  let cursor: number | undefined = 0;
  try {
    for (let pages = 0; cursor !== undefined && pages < MOST_PAGES && hits.length < allowance.breadth; pages++) {
      const page = await engine.page(query, cursor, allowance);
      const known = hits.length;
      hits = distinctBy([...hits, ...page.hits], ({ url }) => url);
      cursor = hits.length > known ? page.next : undefined;
    }
    return { engine: engine.name, hits };
  } catch (error) {
    if (!(error instanceof ApiError || error instanceof HttpError)) throw error;
    return { engine: engine.name, hits, failure: error.message };
  }
}

/** The engines take turns, each with its best result first. What is rejected in one is not taken from another. */
function answerFrom(results: Results[]): Answer {
  const findings: Finding[] = results.flatMap(({ failure }) => failure ? { kind: "skipped", detail: failure } : []);
  const ranked = results.flatMap(({ engine, hits }) => hits.map((hit, index) => ({ hit, engine, rank: index + 1 })));
  const leads: Lead[] = [];
  const dropped = new Set<string>();
  for (const { hit, engine, rank } of sortedBy(ranked, ({ rank }) => rank)) {
    const entity = linkedEntity(hit.url);
    if (!entity) {
      findings.push(rejected(urlLabel(hit.url), `The URL guard refuses this result from ${engine}`));
      continue;
    }
    const url = new URL(hit.url).href, title = readHtml(hit.title), snippet = readHtml(hit.snippet);
    const rejections = screen(url, [title, snippet].flatMap(({ everything, content }) => [everything, content]));
    findings.push(...rejections);
    if (rejections.length > 0) dropped.add(entity.name);
    leads.push({
      entity: { ...entity, attrs: attributesOf({ title: title.content, summary: snippet.content || title.content }) },
      kind: "appears-in",
      confidence: "low",
      evidence: [{ url }],
      attrs: { engine, rank },
    });
  }
  const kept = leads.filter(({ entity }) => !dropped.has(entity.name));
  return { leads: distinctBy(kept, ({ entity }) => entity.name), findings };
}
