import assert from "node:assert/strict";
import { clientOf, type Handler, LoopbackServer, redirectTo } from "../../../../tests/support/loopback.ts";
import { allowanceOf, findingLines, leadLines, ORDERS } from "../../../../tests/support/online.ts";
import type { Entity } from "../types.ts";
import { githubSource } from "./github.ts";

const ADA: Entity = { type: "username", name: "ada" };
const BOX: Entity = { type: "repo", name: "ada/box" };

const json = (body: unknown, init?: ResponseInit) => () => Response.json(body, init);
const repository = (name: string, more = {}) => ({ full_name: `ada/${name}`, description: null, ...more });
const PROFILE = { "/users/ada": json({ login: "ada" }) };

function apiOf(routes: Record<string, Handler>): LoopbackServer {
  return new LoopbackServer((url, request) => (routes[url.pathname] ?? json({}, { status: 404 }))(url, request));
}

async function ask(subject: Entity, routes: Record<string, Handler>, breadth = 8) {
  await using server = apiOf(routes);
  const answer = await githubSource(clientOf(server), undefined, server.origin).ask(subject, allowanceOf(breadth));
  return { answer, server };
}

Deno.test("an account gives its profile, its site and its public repositories, most starred first", async () => {
  const { answer, server } = await ask(ADA, {
    "/users/ada": json({ login: "ada", name: "Ada L", bio: null, blog: "ada.example.org", followers: 0 }),
    "/users/ada/repos": json([
      repository("copy", { fork: true, stargazers_count: 99 }),
      repository("lid"),
      repository("hidden", { private: true }),
      repository("box", { stargazers_count: 5, description: "A box", license: { spdx_id: "MIT" } }),
    ]),
  });
  assert.deepEqual(answer.attrs, { summary: "Ada L", name: "Ada L", followers: 0 });
  assert.deepEqual(leadLines(answer), [
    "links-to url:https://ada.example.org/",
    ...["box", "lid", "copy"].map((name) => `owns repo:ada/${name}`),
  ]);
  assert.deepEqual(answer.leads[1].entity.attrs, { summary: "A box", stars: 5, fork: false, license: "MIT" });
  assert.deepEqual(answer.leads[1].evidence, [{ url: server.origin + server.paths[1] }]);
  assert.equal(server.requests[0].headers.get("authorization"), null);
});

Deno.test("a repository gives its owner, parent, contributors and topics, under its new name too", async () => {
  const { answer } = await ask(BOX, {
    "/repos/ada/box": () => redirectTo("/repositories/1", 301),
    "/repositories/1": json(repository("crate", { parent: { full_name: "bo/box" }, topics: ["lids"], homepage: "" })),
    "/repos/ada/crate/contributors": json([{ login: "ci[bot]", contributions: 9 }, { login: "cy", contributions: 2 }]),
  });
  assert.deepEqual(leadLines(answer), [
    "<owns username:ada",
    "forks repo:bo/box",
    "<contributes-to username:cy",
    "is-about concept:lids",
  ]);
});

Deno.test("an empty repository has no contributors, and one with too many keeps the rest of its answer", async () => {
  for (const [status, findings] of [[204, /^$/], [403, /^skipped: Read 0 .* status 403$/]] as const) {
    const contributors = () => new Response(null, { status });
    const routes = { "/repos/ada/box": json(repository("box")), "/repos/ada/box/contributors": contributors };
    const { answer } = await ask(BOX, routes);
    assert.deepEqual(leadLines(answer), ["<owns username:ada"]);
    assert.match(findingLines(answer), findings);
  }
});

Deno.test("what is missing or private is said to be unknown", async () => {
  assert.equal(findingLines((await ask(ADA, {})).answer), "skipped: GitHub has no account ada");
  const { answer } = await ask(BOX, { "/repos/ada/box": json(repository("box", { private: true })) });
  assert.deepEqual([answer.attrs, findingLines(answer)], [
    undefined,
    "skipped: GitHub has no public repository ada/box",
  ]);
});

Deno.test("a URL on GitHub belongs to its account or repository, and an impossible name is not sent", async () => {
  const cases: [Entity["type"], string, string[]][] = [
    ["url", "https://github.com/ada?tab=stars", ["belongs-to username:ada"]],
    ["url", "https://www.github.com/ada/box.git", ["belongs-to repo:ada/box"]],
    ["url", "https://github.com/ada/box/pull/1", ["belongs-to repo:ada/box"]],
    ["url", "https://github.com/topics/lids", []],
    ["url", "https://github.com.example.org/ada", []],
    ["username", "../user", []],
    ["repo", "ada/..", []],
  ];
  for (const [type, name, leads] of cases) {
    const { answer, server } = await ask({ type, name }, {});
    assert.deepEqual([leadLines(answer), server.paths], [leads, []], name);
  }
});

Deno.test("the Link header is followed as far as the breadth needs", async () => {
  const list: Handler = ({ origin, searchParams }) => {
    const page = Number(searchParams.get("page") ?? 1);
    const link = `<${origin}/>; rel="prev"${page < 3 ? `, <${origin}/list?page=${page + 1}>; rel="next"` : ""}`;
    return Response.json([repository(`r${page}`)], { headers: { link } });
  };
  const routes = { ...PROFILE, "/users/ada/repos": list, "/list": list };
  const all = (await ask(ADA, routes)).answer, some = (await ask(ADA, routes, 2)).answer;
  assert.deepEqual([all.leads.length, findingLines(all)], [3, ""]);
  assert.equal(findingLines(some), "skipped: Read 2 of the repositories of ada: GitHub has more");
});

Deno.test("the token goes to the API and not where a redirect or a Link header points", async () => {
  await using other = apiOf({});
  await using server = apiOf({
    ...PROFILE,
    "/users/ada/repos": json([repository("box")], { headers: { link: `<${other.origin}/>; rel="next"` } }),
    "/repos/ada/box": () => redirectTo(other.origin),
  });
  const source = githubSource(clientOf(server, other), "letmein", server.origin);
  assert.match(findingLines(await source.ask(ADA, allowanceOf())), /GitHub pointed to another site$/);
  await assert.rejects(async () => await source.ask(BOX, allowanceOf()), /pointed to another site/);
  assert.deepEqual([server.requests[0].headers.get("authorization"), other.paths], ["Bearer letmein", []]);
});

Deno.test("a rate limit ends the requests, and says when to return", async () => {
  const spent = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "1800", date: new Date(0).toUTCString() };
  const cases: [Handler, number][] = [
    [json({ login: "ada" }, { headers: spent }), 30],
    [json({}, { status: 403, headers: spent }), 30],
    [json({}, { status: 403, headers: { "retry-after": "120" } }), 2],
    [json({ message: "You have exceeded a secondary rate limit." }, { status: 403 }), 1],
  ];
  for (const [profile, minutes] of cases) {
    await using server = apiOf({ "/users/ada": profile });
    const source = githubSource(clientOf(server), undefined, server.origin);
    const [, second] = await Promise.allSettled([ADA, BOX].map((subject) => source.ask(subject, allowanceOf())));
    assert.match(String("reason" in second && second.reason), new RegExp(`in ${minutes} min, or set GITHUB_TOKEN$`));
    assert.deepEqual(server.paths, ["/users/ada"]);
  }
});

Deno.test("a refused token is named", async () => {
  await assert.rejects(ask(ADA, { "/users/ada": json({}, { status: 401 }) }), /401; renew or unset GITHUB_TOKEN/);
});

Deno.test("a profile or a repository that gives orders is rejected and not followed", async () => {
  const profile = await ask(ADA, { "/users/ada": json({ login: "ada", bio: ORDERS }) });
  assert.deepEqual([profile.answer.attrs, profile.server.paths], [undefined, ["/users/ada"]]);
  const repos = json([repository("bad", { description: ORDERS }), repository("box")]);
  const { answer } = await ask(ADA, { ...PROFILE, "/users/ada/repos": repos });
  assert.deepEqual(leadLines(answer), ["owns repo:ada/box"]);
  for (const each of [profile.answer, answer]) assert.match(findingLines(each), /^injection-attempt: .*\nrejected: /);
});
