import assert from "node:assert/strict";
import { clientOf, type Handler, LoopbackServer } from "../../../../tests/support/loopback.ts";
import {
  allowanceOf,
  FAKE_TOKEN,
  findingLines,
  impatientClientOf,
  leadLines,
  ORDERS,
} from "../../../../tests/support/online.ts";
import { brave, searxng, wikipedia } from "./online/engines.ts";
import { enginesOf, searchSource } from "./search.ts";

const PATHS = { wikipedia: "/w/api.php", searxng: "/sub/search", brave: "/res/v1/web/search" };

/** Searches with the engines that `handlers` stands in for. */
async function search(handlers: Partial<Record<keyof typeof PATHS, Handler>>, breadth = 8, name = "box & lid") {
  const names = Object.keys(handlers) as (keyof typeof PATHS)[];
  await using server = new LoopbackServer((url, request) =>
    handlers[names.find((name) => PATHS[name] === url.pathname)!]!(url, request)
  );
  const http = impatientClientOf(server), allowance = allowanceOf(breadth), { origin } = server;
  const engines = {
    wikipedia: wikipedia(http, origin),
    searxng: searxng(http, `${origin}/sub`),
    brave: brave(http, "letmein", origin),
  };
  const answer = await searchSource(names.map((name) => engines[name])).ask({ type: "concept", name }, allowance);
  const sent = (parameter: string) => server.paths.map((path) => new URL(path, origin).searchParams.get(parameter));
  return { answer, sent, requests: server.requests, waits: http.waits, spent: allowance.spent };
}

const result = (path: string, more = {}) => ({ url: `https://example.org/${path}`, title: path, ...more });
const results = (...results: unknown[]) => () => Response.json({ results });
const articles = (...titles: string[]) => () =>
  Response.json({ query: { search: titles.map((title) => ({ title })) } });

Deno.test("Wikipedia is continued until it has no more, and its snippets become text", async () => {
  const first = { title: "C? 100% (box)", snippet: 'A <span class="searchmatch">box</span> &quot;x&quot;' };
  const { answer, sent } = await search({
    wikipedia: ({ searchParams }) =>
      searchParams.get("sroffset") === "0"
        ? Response.json({ query: { search: [first] }, continue: { sroffset: 1, continue: "-||" } })
        : articles("Lid")(),
  });
  assert.deepEqual([sent("srsearch"), sent("sroffset")], [["box & lid", "box & lid"], ["0", "1"]]);
  const url = "https://en.wikipedia.org/wiki/C%3F_100%25_(box)";
  assert.deepEqual(answer.leads[0], {
    entity: { type: "url", name: url, attrs: { title: first.title, summary: 'A box "x"' } },
    kind: "appears-in",
    confidence: "low",
    evidence: [{ url }],
    attrs: { engine: "Wikipedia", rank: 1 },
  });
});

Deno.test("an error that Wikipedia reports with status 200 is an error", async () => {
  const reporting = (code: string) => search({ wikipedia: () => Response.json({ error: { code } }) });
  await assert.rejects(reporting("search-disabled"), /Wikipedia reported the error "search-disabled"/);
  await assert.rejects(reporting("ratelimited"), /Wikipedia takes no more requests/);
});

Deno.test("Wikipedia's wait for the next minute is sat out, unless the run would end first", async () => {
  const limited = () => new Response("", { status: 429, headers: { "retry-after": "39" } });
  const answers = [limited, articles("Box")];
  const { answer, waits } = await search({ wikipedia: () => answers.shift()!() });
  assert.deepEqual([answer.leads.length, waits], [1, [0, 39]]);

  await using server = new LoopbackServer(limited);
  const hurried = { ...allowanceOf(), secondsLeft: () => 40 };
  await assert.rejects(wikipedia(impatientClientOf(server), server.origin).page("a", 0, hurried), /PLUMB_CONTACT/);
  assert.equal(server.paths.length, 1);
});

Deno.test("SearXNG gets the headers that its limiter demands, and a refusal names the limiter", async () => {
  const [{ headers }] = (await search({ searxng: results() })).requests;
  assert.match(headers.get("accept")!, /text\/html/);
  assert.deepEqual([headers.get("accept-language"), headers.get("accept-encoding")], ["en", "gzip"]);
  for (const status of [429, 200]) {
    await assert.rejects(search({ searxng: () => new Response("<html>", { status }) }), /limiter/);
  }
});

Deno.test("SearXNG is paged until the breadth is filled or a page brings nothing new", async () => {
  const endless: Handler = ({ searchParams }) => results(result(searchParams.get("pageno")!))();
  assert.deepEqual((await search({ searxng: endless }, 3)).sent("pageno"), ["1", "2", "3"]);
  assert.deepEqual((await search({ searxng: results(result("a")) })).sent("format"), ["json", "json"]);
});

Deno.test("a SearXNG that cannot answer says why", async () => {
  await assert.rejects(search({ searxng: () => new Response("", { status: 403 }) }), /json under search.formats/);
  const silent = () => Response.json({ results: [], unresponsive_engines: [["one", "timeout"]] });
  await assert.rejects(search({ searxng: silent }), /1 of its engines did not answer/);
  await assert.rejects(
    searxng(clientOf(), "searx.example.org").page("a", 0, allowanceOf()),
    /SEARXNG_URL is not a URL/,
  );
});

Deno.test("Brave is paged by number at its own pace and tariff, and alone gets its key", async () => {
  const headers = { "x-ratelimit-limit": "1, 0", "x-ratelimit-remaining": "0, 0", "x-ratelimit-reset": "1, 99999" };
  const paged: Handler = ({ searchParams }) => {
    const offset = searchParams.get("offset")!;
    const query = { more_results_available: offset === "0" };
    return Response.json({ query, web: { results: [result(offset)] } }, { headers });
  };
  const { sent, waits, spent } = await search({ brave: paged });
  assert.deepEqual([sent("offset"), waits, spent], [["0", "1"], [0, 1], ["brave", "brave"]]);
  const { requests } = await search({ brave: () => Response.json({ query: {} }), wikipedia: articles() });
  const keys = requests.map(({ path, headers }) => [path.split("?")[0], headers.get("x-subscription-token")]);
  assert.deepEqual(Object.fromEntries(keys), { [PATHS.brave]: "letmein", [PATHS.wikipedia]: null });
});

Deno.test("the engines take turns, and one that fails does not stop the others", async () => {
  const { answer } = await search({
    searxng: results(result("a"), { url: "https://github.com/ada/box" }),
    brave: () => new Response("", { status: 422 }),
    wikipedia: articles("Box"),
  });
  assert.deepEqual(leadLines(answer), [
    "appears-in url:https://example.org/a",
    "appears-in url:https://en.wikipedia.org/wiki/Box",
    "appears-in repo:ada/box",
  ]);
  assert.equal(findingLines(answer), "skipped: Brave Search answered with status 422; check BRAVE_API_KEY");
});

Deno.test("a result that gives orders, or that the URL guard refuses, is rejected", async () => {
  const searxng = results(result("bad", { content: ORDERS }), result("bad#again"), result("?token=x"), result("a"));
  const { answer } = await search({ searxng });
  assert.deepEqual(leadLines(answer), ["appears-in url:https://example.org/a"]);
  assert.deepEqual(answer.findings!.map(({ kind, evidence }) => [kind, evidence]), [
    ["injection-attempt", { url: "https://example.org/bad" }],
    ["rejected", { url: "https://example.org/bad" }],
    ["rejected", { url: "https://example.org/" }],
  ]);
});

Deno.test("a query that holds a secret, or is too long, is not sent", async () => {
  for (const [query, why] of [[`what is ${FAKE_TOKEN}`, /secret/], ["a ".repeat(60), /too long/]] as const) {
    const { answer, requests } = await search({ wikipedia: articles() }, 8, query);
    assert.deepEqual(requests, []);
    assert.match(findingLines(answer), why);
  }
});

Deno.test("the environment adds engines to Wikipedia", () => {
  const names = (variables = {}) => enginesOf({ http: clientOf(), variables }).map(({ name }) => name);
  assert.deepEqual(names(), ["Wikipedia"]);
  assert.deepEqual(names({ SEARXNG_URL: "x", BRAVE_API_KEY: "y" }), ["SearXNG", "Brave Search", "Wikipedia"]);
});
