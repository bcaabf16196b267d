import assert from "node:assert/strict";
import type { FactJob, FactReader } from "../facts/types.ts";
import { ParserPool, serveJobs } from "./parser_pool.ts";

const echo: FactReader = {
  read: ({ file }) =>
    file.path === "crash"
      ? Promise.reject(new WebAssembly.RuntimeError("unreachable"))
      : Promise.resolve(new TextEncoder().encode(file.path)),
};

const textOf = (bytes) => new TextDecoder().decode(bytes);

function job(path: string, size: number): FactJob {
  return {
    file: { path, role: "source", isCode: true, size, lines: 1, hash: "" },
    text: "x".repeat(size),
    largeFile: 1,
  };
}

/** Reads files of one size through a pool, and tells what each came to and how many parsers were started. */
async function check(limit: number, paths: string[], size: number): Promise<{ answers: string[]; started: number }> {
  const channels: MessageChannel[] = [];
  const pool = new ParserPool(limit, () => {
    const channel = new MessageChannel();
    channels.push(channel);
    serveJobs(channel.port2, echo);
    return channel.port1;
  });
  const answers = await Promise.all(
    paths.map((path) => pool.read(job(path, size)).then(textOf, ({ reason }) => reason)),
  );
  for (const { port1, port2 } of channels) [port1, port2].forEach((port) => port.close());
  return { answers, started: channels.length };
}

const PATHS = Array.from({ length: 100 }, (_, index) => `file-${index}`);

Deno.test("the pool starts as many parsers as the work calls for, up to its limit", async () => {
  assert.deepEqual(await check(4, [], 0), { answers: [], started: 0 });
  assert.deepEqual(await check(4, PATHS, 0), { answers: PATHS, started: 1 });
  assert.deepEqual(await check(4, PATHS, 100_000), { answers: PATHS, started: 4 });
});

Deno.test("a parser that breaks is replaced at the cost of one file", async () => {
  const paths = PATHS.with(5, "crash").with(70, "crash");
  const answers = paths.map((path) => path === "crash" ? "the parser crashed or ran out of memory" : path);
  assert.deepEqual(await check(1, paths, 10), { answers, started: 3 });
});

Deno.test("a pool at rest ends its parsers, and starts another for further work", async () => {
  const serving = [];
  const pool = new ParserPool(1, () => {
    const { port1, port2 } = new MessageChannel();
    serving.push(serveJobs(port2, echo).then(() => port2.close()));
    return port1;
  });
  for (const path of ["first", "second"]) {
    assert.equal(textOf(await pool.read(job(path, 1))), path);
    pool.rest();
    await serving.at(-1);
  }
  assert.equal(serving.length, 2);
});
