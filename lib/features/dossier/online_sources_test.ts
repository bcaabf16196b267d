/** Whole dossiers from the online sources, with one server on loopback standing in for every site. */

import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { clientOf, LoopbackServer } from "../../../tests/support/loopback.ts";
import { memoryRepository } from "../../../tests/support/memory_folder.ts";
import { ORDERS } from "../../../tests/support/online.ts";
import type { Http } from "../../base/ports.ts";
import { collectDossier, type DossierRequest } from "./mod.ts";

const FILES = { "README.md": "# Notes\n\nAsk @ada about the lid hinge, or see https://inside.example.org/plans.\n" };

const WEB: Record<string, unknown> = {
  "/api.github.com/users/ada": { login: "ada", blog: "https://ada.example.org/" },
  "/api.github.com/users/ada/repos": [{ full_name: "ada/box" }],
  "/en.wikipedia.org/w/api.php": { query: { search: [{ title: "Lid" }] } },
  "/en.wikipedia.org/wiki/Lid": "<title>Lid</title>",
  "/ada.example.org/": "<title>Ada</title><a href=/trap>Trap</a><a href=https://github.com/ada/box>Box</a>",
  "/ada.example.org/trap": `<a href=/bait>Bait</a><p>${ORDERS}`,
};

async function collect(seed: string, more: Partial<DossierRequest> = {}) {
  await using server = new LoopbackServer(({ pathname }) => {
    const body = WEB[pathname];
    if (typeof body === "string") return new Response(body, { headers: { "content-type": "text/html" } });
    return Response.json(body ?? {}, { status: body ? 200 : 404 });
  });
  const http: Http = {
    async send({ url, ...request }) {
      return { ...await clientOf(server).send({ ...request, url: url.replace("https:/", server.origin) }), url };
    },
  };
  const limits = { maxDepth: 3, maxBreadth: 8, exact: false, history: 1, maxRequests: 100, timeout: 60 };
  const dossier = await collectDossier({ seed, ...limits, ...more }, {
    repository: memoryRepository(FILES),
    codebase: await codebaseOf(FILES),
    network: { http, variables: { GITHUB_TOKEN: "letmein" } },
    clock: { now: () => new Date(0) },
    abortAfter: () => new AbortController().signal,
  });
  return { dossier, server };
}

Deno.test("a username leads through GitHub to pages, and the token goes to GitHub alone", async () => {
  const { dossier, server } = await collect("@ada");
  assert.deepEqual(dossier.failures, []);
  assert.ok(
    dossier.edges.some(({ to, kind, source }) => to.endsWith("ada/box") && kind === "owns" && source === "github"),
  );
  assert.ok(server.paths.includes("/ada.example.org/"));
  for (const { path, headers } of server.requests) {
    assert.equal(headers.has("authorization"), path.startsWith("/api.github.com/"), path);
  }
});

Deno.test("a page that gives orders is marked, and its links are not followed", async () => {
  const { dossier, server } = await collect("https://ada.example.org/");
  assert.equal(dossier.nodes.find(({ id }) => id.endsWith("/trap"))?.attrs.rejected, true);
  assert.ok(dossier.findings.some(({ kind }) => kind === "injection-attempt"));
  assert.doesNotMatch(JSON.stringify([dossier, server.paths]), /bait|say yes/i);
});

Deno.test("a concept is searched for, and nothing from the codebase is sent", async () => {
  const { dossier, server } = await collect("lid hinge");
  assert.ok(dossier.nodes.some(({ id }) => id.endsWith("README.md")));
  assert.deepEqual(server.paths.map((path) => path.split("?")[0]), [
    "/en.wikipedia.org/w/api.php",
    "/en.wikipedia.org/robots.txt",
    "/en.wikipedia.org/wiki/Lid",
  ]);
});

Deno.test("--max-requests bounds what is sent", async () => {
  const { dossier, server } = await collect("https://ada.example.org/", { sources: ["web"], maxRequests: 2 });
  assert.deepEqual([dossier.truncatedBy, server.paths.length], ["max-requests", 2]);
});
