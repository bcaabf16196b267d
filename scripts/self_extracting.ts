import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { sha256 } from "../lib/base/hash.ts";
import { runTool } from "./run_tool.ts";

/** Writes `output`: a shell script, followed by an archive of the running Deno and the bundle in `stage/app`. */
export async function packSelfExtracting(stage: string, runtimeFlags: string[], output: string): Promise<void> {
  if (Deno.build.os === "windows") throw new Error("The self-extracting file needs a POSIX shell; build online");
  Deno.copyFileSync(Deno.execPath(), join(stage, "deno"));
  const archive = gzipSync(await runTool("tar", ["-cf", "-", "app", "deno"], stage), { level: 1 });

  const template = Deno.readTextFileSync(new URL("self_extracting.sh", import.meta.url));
  const header = template
    .replace("@DIGEST@", sha256(archive).slice(0, 32))
    .replace("@FLAGS@", runtimeFlags.join(" "))
    .replace("@ARCHIVE_LINE@", `${template.split("\n").length}`);

  // Renamed into place, because a shell may still be reading the earlier file.
  const partial = `${output}.partial`;
  Deno.writeTextFileSync(partial, header, { mode: 0o755 });
  Deno.writeFileSync(partial, archive, { append: true });
  Deno.renameSync(partial, output);
}
