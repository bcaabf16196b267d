/** Times a local dossier from a cold start: `deno run -A scripts/bench_dossier.ts dist/plumb REPO SEED`. */

const RUNS = 3;

const [executable, repo, seed] = Deno.args;
if (seed === undefined) {
  console.error("Usage: bench_dossier.ts EXECUTABLE REPO SEED");
  Deno.exit(2);
}

function secondsOfOneRun(): number {
  const output = Deno.makeTempDirSync({ prefix: "plumb-bench-" });
  try {
    const start = performance.now();
    const args = ["dossier", seed, "-C", repo, "-o", output];
    const { success } = new Deno.Command(executable, { args, stderr: "inherit" }).outputSync();
    if (!success) throw new Error(`The dossier on ${JSON.stringify(seed)} failed`);
    return (performance.now() - start) / 1000;
  } finally {
    Deno.removeSync(output, { recursive: true });
  }
}

const seconds = Array.from({ length: RUNS }, secondsOfOneRun).sort((a, b) => a - b);
console.log(`Median ${seconds[RUNS >> 1].toFixed(2)} s, of ${seconds.map((time) => time.toFixed(2)).join(", ")}`);
