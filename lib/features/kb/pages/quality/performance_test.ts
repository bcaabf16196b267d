import assert from "node:assert/strict";
import { checkPage } from "../../../../../tests/support/pages.ts";

const check = checkPage("performance");

Deno.test("Concurrency and pools are counted in product code, and benchmarks in tests", async () => {
  await check(
    {
      "go.mod": "module a",
      "a.go":
        'package a\nimport s "sync"\ntype Box struct { mu s.Mutex; spare s.Pool }\nfunc f(c chan int) { go f(c) }',
      "a_test.go": 'package a\nimport "sync"\nvar mu sync.Mutex\nfunc BenchmarkF() { go f(nil) }',
    },
    '{api: sync.Mutex, for: lock, count: 1, files: 1, in: Box.mu, cite: "a.go#L3-L3"}',
    '{api: "go (keyword)", for: "thread or task", count: 1,',
    '{api: "chan (keyword)",',
    '{api: sync.Pool, for: "object pool",',
    "1 benchmark in 1 file.",
  );
});

Deno.test("A function of the project is no outside API, whatever its name", async () => {
  const page = await check(
    {
      "a.py":
        "import functools\ndef lru_cache(f): pass\n@lru_cache\ndef f(): pass\n@functools.cache\nasync def g(): pass",
    },
    "{api: functools.cache, for: memoization, count: 1,",
    "{names: [lru_cache],",
    "Declared asynchronous: 1 of 3 named functions.",
  );
  assert.doesNotMatch(page, /api: \S*lru_cache/);
});

Deno.test("An event is no lock, and a lock made with new() is one", async () => {
  await check(
    {
      "a.py": "import asyncio\ndone = asyncio.Event()",
      "go.mod": "module a",
      "a.go": 'package a\nimport "sync"\nfunc f(b *Box) { b.mu = new(sync.Mutex) }',
    },
    '{api: asyncio.Event, for: "waiting for a signal"',
    "{api: sync.Mutex, for: lock, count: 1,",
  );
});
