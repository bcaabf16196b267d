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

/** Reads each list of sizes at once and then rests, and tells how many parsers were started and ended by then. */
async function countAtRest(stretches: number[][]): Promise<[started: number, ended: number][]> {
  const serving: Promise<void>[] = [];
  let ended = 0;
  const pool = new ParserPool(2, () => {
    const { port1, port2 } = new MessageChannel();
    serving.push(serveJobs(port2, echo).then(() => port2.close()));
    const close = port1.close.bind(port1);
    return Object.assign(port1, { close: () => (ended++, close()) });
  });
  const counts: [number, number][] = [];
  for (const sizes of stretches) {
    await Promise.all(sizes.map((size) => pool.read(job("file", size))));
    pool.rest();
    counts.push([serving.length, ended]);
  }
  pool.stopIdle();
  await Promise.all(serving);
  return counts;
}

Deno.test("one parser serves edit after edit, however much they add up to", async () => {
  assert.deepEqual(await countAtRest(Array(20).fill([100_000])), Array(20).fill([1, 0]));
});

Deno.test("a pool at rest ends the parsers that read much, and keeps at most one", async () => {
  assert.deepEqual(await countAtRest([Array(40).fill(100_000), [1], [200_000, 200_000]]), [[2, 2], [3, 2], [4, 3]]);
});
