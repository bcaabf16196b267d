import type { Repository } from "../../lib/base/ports.ts";
import { DiskFolder } from "../../lib/host/disk_folder.ts";
import { findGit, openGit } from "../../lib/host/git_place.ts";
import type { FileContents } from "./memory_folder.ts";
import { Scratch } from "./scratch.ts";

const IDENTITY = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "protocol.file.allow=always"];

/** A temporary folder in which real git runs, untouched by the user's settings. Removed when disposed. */
export class ScratchGit extends Scratch {
  /** Makes a repository that holds `contents`, none of it tracked yet. */
  constructor(contents: FileContents = {}, ...initOptions: string[]) {
    super();
    this.git("init", "--quiet", "--initial-branch=main", ...initOptions);
    this.write(contents);
  }

  /** Runs git at the root, and returns what it printed. */
  git(...args: string[]): string {
    return this.run("", "git", ...IDENTITY, ...args);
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
}
