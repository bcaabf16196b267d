import assert from "node:assert/strict";
import * as z from "zod";
import { LoopbackServer, redirectTo } from "../../../../../tests/support/loopback.ts";
import { allowanceOf, impatientClientOf } from "../../../../../tests/support/online.ts";
import { Api } from "./api.ts";

const status = (status: number, headers = {}) => new Response(null, { status, headers });
const done = () => Response.json("done");

/** Asks twice at once of a server that gives `answers` in turn. */
async function check(answers: Response[], expected: { outcomes: string[]; waits: number[] }): Promise<void> {
  await using server = new LoopbackServer(() => answers.shift() ?? done());
  const http = impatientClientOf(server), allowance = allowanceOf();
  const api = new Api(http, { name: "It", base: server.origin });
  const ask = () => api.get("a", allowance).then((answer) => api.read(answer, z.string())).catch((e) => e.message);
  assert.deepEqual({ outcomes: await Promise.all([ask(), ask()]), waits: http.waits }, expected);
  assert.equal(allowance.spent.length, server.paths.length);
}

Deno.test("a short Retry-After is waited for, in seconds or as a date", async () => {
  const dated = { date: "Thu, 01 Jan 2026 00:00:00 GMT", "retry-after": "Thu, 01 Jan 2026 00:00:03 GMT" };
  for (const headers of [{ "retry-after": "3" }, dated]) {
    await check([status(429, headers)], { outcomes: ["done", "done"], waits: [0, 3, 0] });
  }
});

Deno.test("after a long or unstated Retry-After, nothing more is sent", async () => {
  const outcomes = (minutes: number) => Array(2).fill(`It takes no more requests for now; try again in ${minutes} min`);
  await check([status(429, { "retry-after": "600" })], { outcomes: outcomes(10), waits: [0] });
  await check([status(429)], { outcomes: outcomes(1), waits: [0] });
  await check([0, 0, 0].map(() => status(429, { "retry-after": "0" })), { outcomes: outcomes(1), waits: [0, 1, 2] });
});

Deno.test("a passing failure is retried twice, with growing pauses, and any other is not", async () => {
  const outcomes = (code: number) => [`It answered with status ${code}`, "done"];
  await check([502, 503, 504].map((code) => status(code)), { outcomes: outcomes(504), waits: [0, 1, 2, 4] });
  await check([status(400)], { outcomes: outcomes(400), waits: [0, 0] });
});

Deno.test("an answer of another shape is an error that quotes none of it", async () => {
  const outcomes = Array(2).fill("It did not answer with the JSON that it documents");
  await check([new Response("<html>"), Response.json({})], { outcomes, waits: [0, 0] });
});

Deno.test("redirects are followed within the service, and each is paid for", async () => {
  await check([redirectTo("/b")], { outcomes: ["done", "done"], waits: [0, 0, 0] });
  const loop = Array.from({ length: 6 }, () => redirectTo("/a"));
  await check(loop, { outcomes: ["It redirects too often", "done"], waits: Array(7).fill(0) });
});
