import assert from "node:assert/strict";
import { usualJobs } from "./jobs.ts";

Deno.test("usualJobs() gives one parser for each core, as far as the heap's size allows", () => {
  const jobs = (cores: number, gigabytes: number) => usualJobs(cores, () => gigabytes * 1024 ** 3);
  assert.deepEqual([jobs(1, 4), jobs(8, 4), jobs(64, 4), jobs(64, 1), jobs(64, 0.25)], [1, 8, 16, 4, 2]);
  assert.ok(usualJobs(4) >= 2);
});
