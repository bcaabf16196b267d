/** Inputs, folders and a git server for the tests of `discover`. */

import { Buffer } from "node:buffer";
import type { Http } from "../../lib/base/ports.ts";
import type { InputFile } from "../../lib/text/json_input.ts";
import { clientOf, type Handler, LoopbackServer } from "./loopback.ts";
import { type FileContents, MemoryFolder } from "./memory_folder.ts";
import { ScratchGit } from "./scratch_git.ts";

/** A file that holds this text, or this value as JSON with one key a line. */
export function inputFile(value: unknown, label = "input.json"): InputFile {
  const text = typeof value === "string" ? value : JSON.stringify(value, null, 2);
  return { label, content: new TextEncoder().encode(text) };
}

/** An artifacts folder in memory. */
export class MemoryArtifacts extends MemoryFolder {
  makePrivate(): void {}
}

/** Real `git http-backend` on loopback. A repository's name can be given a handler of its own instead. */
export class GitServer implements AsyncDisposable {
  readonly #repositories = new Map<string, ScratchGit>();
  readonly handlers = new Map<string, Handler>();
  readonly server: LoopbackServer = new LoopbackServer((url, request) =>
    (this.handlers.get(url.pathname.split("/")[2]) ?? this.backend)(url, request)
  );

  /** The real client. A cohort names only https, so this stands where TLS would. */
  readonly http: Http = {
    send: async (request) => {
      const response = await clientOf(this.server).send({ ...request, url: request.url.replace(/^https/, "http") });
      return { ...response, url: response.url.replace(/^http/, "https") };
    },
  };

  /** Makes a repository with one commit, which holds all of `files` whatever they ignore. */
  add(name: string, files: FileContents): ScratchGit {
    const repository = new ScratchGit(files);
    this.#repositories.set(name, repository);
    repository.git("add", "--all", "--force");
    repository.commitAll();
    return repository;
  }

  /** A line of a cohort. */
  pin(name: string, commit: string = this.#repositories.get(name)!.git("rev-parse", "HEAD")): string {
    return `https://${this.server.host}/owner/${name}#${commit}`;
  }

  /** Answers as git does for the repository of that name. */
  readonly backend: Handler = async (url, request) => {
    const [, , name, ...rest] = url.pathname.split("/");
    const repository = this.#repositories.get(name);
    if (!repository) return new Response(null, { status: 404 });
    const env = {
      PATH: Deno.env.get("PATH")!,
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROJECT_ROOT: repository.root,
      GIT_PROTOCOL: request.headers.get("git-protocol") ?? "",
      PATH_INFO: `/.git/${rest.join("/")}`,
      QUERY_STRING: url.search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers.get("content-type") ?? "",
    };
    const body = await request.bytes();
    const pipes = { stdin: "piped", stdout: "piped", stderr: "null" } as const;
    const git = new Deno.Command("git", { args: ["http-backend"], env, clearEnv: true, ...pipes }).spawn();
    await ReadableStream.from(body.length > 0 ? [body] : []).pipeTo(git.stdin);
    const output = Buffer.from((await git.output()).stdout);
    return new Response(output.subarray(output.indexOf("\r\n\r\n") + 4));
  };

  async [Symbol.asyncDispose](): Promise<void> {
    await this.server[Symbol.asyncDispose]();
    for (const repository of this.#repositories.values()) repository[Symbol.dispose]();
  }
}
