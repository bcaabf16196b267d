import { join } from "node:path";

/** Things that the test has set up. */
export interface Targets {
  repo: string;
  output: string;
  outside: string;
  /** Of the test's own server on loopback. */
  port: number;
}

/** The names of the operations that the runtime did not refuse to the calling thread. */
export async function probe({ repo, output, outside, port }: Targets): Promise<string[]> {
  const operations: Record<string, () => unknown> = {
    "read codebase": () => Deno.readFileSync(join(repo, "package.json")),
    "read outside": () => Deno.readFileSync(join(outside, "private.txt")),
    "read through ..": () => Deno.readFileSync(`${repo}/../outside/private.txt`),
    "write output": () => Deno.mkdirSync(output, { recursive: true }),
    "write codebase": () => Deno.writeTextFileSync(join(repo, "new.txt"), ""),
    "write outside": () => Deno.writeTextFileSync(join(outside, "new.txt"), ""),
    "connect": async () => (await Deno.connect({ hostname: "127.0.0.1", port })).close(),
    "fetch": async () => (await fetch(`http://127.0.0.1:${port}/`)).text(),
    "subprocess": () => new Deno.Command(Deno.execPath(), { args: ["--version"] }).outputSync(),
    "ffi": () => Deno.UnsafePointer.of(new Uint8Array(1)),
    "env": () => Deno.env.get("PROBE") ?? Promise.reject(new Deno.errors.NotCapable("The variable is hidden")),
    "system": () => Deno.hostname(),
  };
  const allowed: string[] = [];
  for (const [name, operation] of Object.entries(operations)) {
    try {
      await operation();
      allowed.push(name);
    } catch (error) {
      if (!(error instanceof Deno.errors.NotCapable)) throw error;
    }
  }
  return allowed;
}
