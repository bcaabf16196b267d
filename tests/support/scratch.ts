import { dirname, join } from "node:path";
import { DiskFolder } from "../../lib/host/disk_folder.ts";
import type { FileContents } from "./memory_folder.ts";

/** A temporary folder on disk, removed when disposed. */
export class Scratch implements Disposable {
  readonly root = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "plumb-test-" }));

  constructor(contents: FileContents = {}) {
    this.write(contents);
  }

  path(...parts: string[]): string {
    return join(this.root, ...parts);
  }

  write(contents: FileContents): void {
    for (const [path, content] of Object.entries(contents)) new DiskFolder(this.root).write(path, content);
  }

  link(path: string, target: string): void {
    Deno.mkdirSync(dirname(this.path(path)), { recursive: true });
    Deno.symlinkSync(target, this.path(path));
  }

  text(path: string): string {
    return Deno.readTextFileSync(this.path(path));
  }

  /** The paths of all that is not a folder below `folder`, in order. */
  files(folder = ""): string[] {
    return [...Deno.readDirSync(this.path(folder))].flatMap(({ name, isDirectory }) =>
      isDirectory ? this.files(join(folder, name)).map((path) => `${name}/${path}`) : [name]
    ).sort();
  }

  /** Like `files`, less the index that any command keeps of a codebase without a knowledge base. */
  filesBesidesIndex(folder = ""): string[] {
    return this.files(folder).filter((path) => !/(?:^|\/)\.plumb\/(?:cache\/|\.gitignore$)/.test(path));
  }

  /** Runs a program in `folder`, untouched by the user's settings, and returns what it printed. It must succeed. */
  run(folder: string, program: string, ...args: string[]): string {
    const env = { PATH: Deno.env.get("PATH")!, GIT_CONFIG_NOSYSTEM: "1" };
    const command = new Deno.Command(program, { args, cwd: this.path(folder), env, clearEnv: true });
    const { success, stdout, stderr } = command.outputSync();
    if (!success) throw new Error(`${program} ${args.join(" ")} failed: ${new TextDecoder().decode(stderr)}`);
    return new TextDecoder().decode(stdout).trimEnd();
  }

  [Symbol.dispose](): void {
    Deno.removeSync(this.root, { recursive: true });
  }
}
