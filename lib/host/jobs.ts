/** How many parsers to run when the user does not say. */

/** What a parser is allowed for; on real code it takes about half. */
const PARSER_BYTES = 256 * 1024 ** 2;
const ALWAYS_AFFORDABLE = 2;

/**
 * One for each core, within memory. The sandbox hides how much of that there is, but the runtime sizes its heap by it,
 * so the parsers together get as much as that heap.
 */
export function usualJobs(cores = navigator.hardwareConcurrency, heapBytes = heapLimit): number {
  if (cores <= ALWAYS_AFFORDABLE) return cores;
  return Math.min(cores, Math.max(ALWAYS_AFFORDABLE, Math.floor(heapBytes() / PARSER_BYTES)));
}

function heapLimit(): number {
  return process.getBuiltinModule("node:v8").getHeapStatistics().heap_size_limit;
}
