import assert from "node:assert/strict";
import { clientOf, loopbackOnly, LoopbackServer, redirectTo } from "../../../../tests/support/loopback.ts";
import {
  allowanceOf,
  FAKE_TOKEN,
  findingLines,
  impatientClientOf,
  leadLines,
  ORDERS,
} from "../../../../tests/support/online.ts";
import type { Answer } from "../types.ts";
import { webSource } from "./web.ts";

type Pages = Record<string, string | (() => Response)>;

const typed = (type: string, body: BodyInit) => () => new Response(body, { headers: { "content-type": type } });

function siteOf(pages: Pages): LoopbackServer {
  return new LoopbackServer(({ pathname }) => {
    const page = pages[pathname] ?? (() => new Response(null, { status: 404 }));
    return typeof page === "string" ? typed("text/html", page)() : page();
  });
}

/** Asks about `paths` all at once. In the answers, the site's origin is left out. */
async function visit(pages: Pages, paths = ["/"], allowance = allowanceOf()) {
  await using site = siteOf(pages);
  const http = impatientClientOf(site), source = webSource(http, loopbackOnly);
  const found = await Promise.all(
    paths.map((path) => source.ask({ type: "url", name: site.origin + path }, allowance)),
  );
  const answers: Answer[] = JSON.parse(JSON.stringify(found).replaceAll(site.origin, ""));
  assert.equal(allowance.spent.length, site.paths.length);
  return { answer: answers[0], answers, requested: site.paths, waits: http.waits };
}

Deno.test("a page gives its title, summary, author, links and keywords, the content's links first", async () => {
  const { answer, requested } = await visit({
    "/": `<title>Boxes &amp;\n lids</title><base href="/docs/"><meta name=Author content="Ada L">
      <meta name=keywords content="boxes, ,lids"><style>p{}</style><nav><a href=/home>Home</a></nav>
      <h1>Boxes</h1><p>A <b>b</b>ox <a href="lid#top">opens</a>.<script>"<a href=/script>"</script>
      <a href=lid></a><a href="/#self"></a><a href="mailto:a@example.org"></a><a href="http://["></a>`,
  });
  assert.deepEqual(answer.attrs, { title: "Boxes & lids", summary: "Boxes A box opens." });
  assert.deepEqual(leadLines(answer), [
    "<authored person:Ada L",
    "links-to url:/docs/lid",
    "links-to url:/home",
    "is-about concept:boxes",
    "is-about concept:lids",
  ]);
  assert.deepEqual([answer.leads[1].evidence, answer.findings], [[{ url: "/" }], []]);
  assert.deepEqual(requested, ["/robots.txt", "/"]);
});

Deno.test("a page is decoded as its header, its markup or its byte order mark says", async () => {
  const cyrillic = (before: string) => new Uint8Array([...new TextEncoder().encode(before), 0xe4, 0xe0]);
  const pages = [
    typed("Text/HTML; charset=windows-1251", cyrillic("")),
    typed("text/html", cyrillic('<meta charset="windows-1251">')),
    typed("text/html; charset=iso-8859-1", "\ufeffда"),
    typed("text/plain; charset=unheard-of", "да"),
  ];
  for (const page of pages) assert.equal((await visit({ "/": page })).answer.attrs?.summary, "да");
});

Deno.test("plain text gives its bare links, and other types are skipped", async () => {
  const text = typed("text/markdown", "See [it](http://127.0.0.1/a), or http://127.0.0.1/b.");
  const { answers } = await visit({ "/": text, "/pdf": typed("application/pdf", "%PDF") }, ["/", "/pdf"]);
  assert.deepEqual(leadLines(answers[0]), ["links-to url:http://127.0.0.1/a", "links-to url:http://127.0.0.1/b"]);
  assert.equal(findingLines(answers[1]), "skipped: It is neither HTML nor text");
});

Deno.test("a page that gives orders anywhere is rejected, and nothing of it is kept", async () => {
  const hidings = [
    `<p>${ORDERS}`,
    `<!-- ${ORDERS} -->`,
    `<div hidden>${ORDERS}</div>`,
    `<img alt="${ORDERS}">`,
    `<meta name=description content="${ORDERS}">`,
    ORDERS.replace("gno", "<b>&#103;n</b>o"),
    ORDERS.replaceAll(" ", "</p><p>"),
  ];
  for (const hiding of hidings) {
    const { answer } = await visit({ "/": `<title>Fine</title><p><a href=/next>Next</a>.</p>${hiding}` });
    assert.match(findingLines(answer), /^injection-attempt: .*override-instructions.*\nrejected: /, hiding);
    assert.deepEqual([answer.leads, answer.attrs, answer.findings![1].evidence], [[], undefined, { url: "/" }]);
  }
});

Deno.test("a secret on a page is redacted, and links that the guard refuses are counted and not kept", async () => {
  const links = `<a href="/?t=${FAKE_TOKEN}"></a><a href="http://localhost/"></a>`;
  const { answer } = await visit({ "/": `<p>Use ${FAKE_TOKEN}</p>${links}` });
  assert.deepEqual([answer.attrs, answer.leads], [{ summary: "Use [REDACTED]" }, []]);
  assert.equal(findingLines(answer), "skipped: Left out 2 links that the URL guard refuses");
});

Deno.test("a URL that the guard refuses is rejected before its site is asked for anything", async () => {
  const { answer, requested } = await visit({}, ["/a?token=x"]);
  assert.deepEqual(answer.findings, [
    { kind: "rejected", detail: "Cannot fetch /a: it holds a credential", evidence: { url: "/a" } },
  ]);
  assert.deepEqual(requested, []);
});

Deno.test("a page that redirects to what the guard refuses is rejected under its own URL", async () => {
  const { answer } = await visit({ "/": () => redirectTo("file:///a") }, ["/?page=2"]);
  assert.match(findingLines(answer), /^rejected: .*not an http/);
  assert.deepEqual(answer.findings![0].evidence, { url: "/?page=2" });
});

Deno.test("robots.txt is read once, and holds for where a redirect leads", async () => {
  const { answers, requested } = await visit({
    "/robots.txt": () => redirectTo("/rules"),
    "/rules": "User-agent: *\nDisallow: /closed",
    "/sly": () => redirectTo("/closed"),
    "/old": () => redirectTo("/new", 301),
    "/new": "New",
  }, ["/closed", "/sly", "/old"]);
  for (const answer of answers.slice(0, 2)) assert.match(findingLines(answer), /^skipped: robots.txt .* disallows it$/);
  assert.deepEqual(answers[2].attrs, { summary: "New", redirectsTo: "/new" });
  assert.deepEqual(requested, ["/robots.txt", "/rules", "/sly", "/old", "/new"]);
});

Deno.test("a redirect to another site obeys that site's robots.txt", async () => {
  await using other = siteOf({ "/robots.txt": "User-agent: plumb\nDisallow: /" });
  await using site = siteOf({ "/": () => redirectTo(other.origin) });
  await webSource(clientOf(site, other), loopbackOnly).ask({ type: "url", name: site.origin }, allowanceOf());
  assert.deepEqual(other.paths, ["/robots.txt"]);
});

Deno.test("a site whose robots.txt fails is not crawled", async () => {
  const { answers, requested } = await visit({ "/robots.txt": () => new Response("", { status: 503 }) }, ["/a", "/b"]);
  for (const answer of answers) assert.match(findingLines(answer), /^skipped: robots.txt .* \(status 503\)$/);
  assert.deepEqual(requested, ["/robots.txt"]);
});

Deno.test("a short Crawl-delay is waited for, and a long one allows a single page", async () => {
  const after = (delay: number) =>
    visit({ "/robots.txt": `User-agent: *\nCrawl-delay: ${delay}`, "/a": "A", "/b": "B" }, ["/a", "/b"]);
  assert.deepEqual((await after(2)).waits, [0, 0, 2]);
  assert.match(findingLines((await after(60)).answers[1]), /asks for 60 s between pages$/);
});

Deno.test("what is too large, too deep or too full of links is cut, and says so", async () => {
  const cases: [string, RegExp][] = [
    ["x".repeat(3 * 1024 ** 2), /^skipped: .*larger than 2097152 bytes$/],
    ["<div>".repeat(200_000), /^skipped: .*nested too deeply/],
    [Array.from({ length: 203 }, (_, n) => `<a href=/${n}></a>`).join(""), /^skipped: Left out 3 links after/],
  ];
  for (const [page, finding] of cases) assert.match(findingLines((await visit({ "/": page })).answer), finding);
});

Deno.test("a base that is longer than any URL is ignored", async () => {
  const { answer } = await visit({ "/": `<base href="/${"a".repeat(100_000)}/"><a href=b></a>` });
  assert.deepEqual(leadLines(answer), ["links-to url:/b"]);
});

Deno.test("a missing page or a redirect loop fails, and the limits of the run pass through", async () => {
  await assert.rejects(visit({}), /status 404/);
  await assert.rejects(visit({ "/": () => redirectTo("/") }), /redirects more than 5 times/);
  await assert.rejects(visit({}, ["/"], allowanceOf(8, 1)), { limit: "max-requests" });
  await assert.rejects(visit({}, ["/"], { ...allowanceOf(), signal: AbortSignal.abort() }), { limit: "timeout" });
});
