import { dirname, join } from "node:path";
import { DiskFolder } from "../host/disk_folder.ts";
import { findGit, openGit } from "../host/git_place.ts";
import type { Repository } from "../ports.ts";
import type { FileContents } from "./memory_folder.ts";

const IDENTITY = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "protocol.file.allow=always"];

/** A temporary folder in which real git runs, untouched by the user's settings. Removed when disposed. */
export class ScratchGit implements Disposable {
  readonly root: string = Deno.realPathSync(Deno.makeTempDirSync());

  /** Makes a repository that holds `contents`, none of it tracked yet. */
  constructor(contents: FileContents = {}, ...initOptions: string[]) {
    this.git("init", "--quiet", "--initial-branch=main", ...initOptions);
    this.write(contents);
  }

  write(contents: FileContents): void {
    for (const [path, content] of Object.entries(contents)) {
      Deno.mkdirSync(dirname(this.path(path)), { recursive: true });
      Deno.writeFileSync(this.path(path), typeof content === "string" ? new TextEncoder().encode(content) : content);
    }
  }

  path(path: string): string {
    return join(this.root, path);
  }

  /** Runs git at the root, and returns what it printed. */
  git(...args: string[]): string {
    const env = { PATH: Deno.env.get("PATH") ?? "", GIT_CONFIG_NOSYSTEM: "1" };
    const { success, stdout, stderr } = new Deno.Command("git", {
      args: [...IDENTITY, ...args],
      cwd: this.root,
      env,
      clearEnv: true,
    }).outputSync();
    if (!success) throw new Error(`git ${args.join(" ")} failed: ${new TextDecoder().decode(stderr)}`);
    return new TextDecoder().decode(stdout).trimEnd();
  }

  commitAll(): void {
    this.git("add", "--all");
    this.git("commit", "--quiet", "--allow-empty", "--message=Change");
  }

  /** What `git ls-files` prints in `folder`. */
  listFiles(folder: string, ...options: string[]): string[] {
    return this.git("-C", this.path(folder), "ls-files", "-z", ...options).split("\0").filter(Boolean);
  }

  /** Opens `folder` as a command would. */
  repository(folder = ""): Repository {
    const paths = findGit(this.path(folder), () => {});
    return { folderName: "sample", files: new DiskFolder(this.path(folder)), git: paths && openGit(paths) };
  }

  [Symbol.dispose](): void {
    Deno.removeSync(this.root, { recursive: true });
  }
}
