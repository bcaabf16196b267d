import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { sha256 } from "../../lib/base/hash.ts";
import { runTool } from "../run_tool.ts";
import { BUNDLE_FLAGS } from "./bundle.ts";

/** Writes `output`: a shell script, followed by an archive of the Deno at `runtime` and the bundle in `stage/app`. */
export async function packSelfExtracting(stage: string, runtime: string, output: string): Promise<void> {
  if (Deno.build.os === "windows") throw new Error("The self-extracting file needs a POSIX shell; build online");
  Deno.copyFileSync(runtime, join(stage, "deno"));
  const contents = ["app", "deno"];
  // Without the variable, macOS adds a file for the attributes of each.
  const tar = await runTool("env", ["COPYFILE_DISABLE=1", "tar", "-cf", "-", ...contents], stage);
  const archive = gzipSync(tar, { level: 1 });

  const template = Deno.readTextFileSync(new URL("self_extracting.sh", import.meta.url));
  const header = template
    .replace("@CHECKSUM@", sha256(archive))
    .replace("@BYTES@", `${bytesIn(stage, contents)}`)
    .replace("@FLAGS@", BUNDLE_FLAGS.join(" "))
    .replace("@ARCHIVE_LINE@", `${template.split("\n").length}`);

  Deno.writeTextFileSync(output, header, { mode: 0o755 });
  Deno.writeFileSync(output, archive, { append: true });
}

function bytesIn(folder: string, names: string[]): number {
  return names.map((name) => join(folder, name)).reduce((total, path) => {
    const { isDirectory, size } = Deno.statSync(path);
    return total + (isDirectory ? bytesIn(path, Array.from(Deno.readDirSync(path), ({ name }) => name)) : size);
  }, 0);
}
