import { join } from "node:path";
import config from "../../deno.json" with { type: "json" };
import { sha256 } from "../../lib/base/hash.ts";
import { runTool } from "../run_tool.ts";
import { CHECKOUT } from "./bundle.ts";
import { thirdPartyNotices } from "./notices.ts";
import { executablePath, isWindows } from "./targets.ts";

/**
 * Writes into `folder` the release archive of an executable, and its checksum in the form that `sha256sum -c` reads.
 * Resolves to the archive's name. `stage` is an empty folder to work in.
 */
export async function writeArchive(executable: string, target: string, stage: string, folder: string): Promise<string> {
  const name = `plumb-${config.version}-${target}`;
  const contents = join(stage, name);
  Deno.mkdirSync(contents);
  Deno.copyFileSync(executable, executablePath(join(contents, "plumb"), target));
  Deno.copyFileSync(join(CHECKOUT, "LICENSE"), join(contents, "LICENSE"));
  Deno.writeTextFileSync(join(contents, "THIRD_PARTY_LICENSES"), `${await thirdPartyNotices()}\n`);

  const [archive, tool, flags] = isWindows(target) ? [`${name}.zip`, "zip", "-qr"] : [`${name}.tar.gz`, "tar", "-czf"];
  await runTool(tool, [flags, archive, name], stage);
  const bytes = Deno.readFileSync(join(stage, archive));
  Deno.mkdirSync(folder, { recursive: true });
  Deno.writeFileSync(join(folder, archive), bytes);
  Deno.writeTextFileSync(join(folder, `${archive}.sha256`), `${sha256(bytes)}  ${archive}\n`);
  return archive;
}
