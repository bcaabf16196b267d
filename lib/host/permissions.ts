import { dirname, parse, relative } from "node:path";
import { InputError } from "../base/errors.ts";
import type { Hosts } from "../base/ports.ts";
import { pathInside, withForwardSlashes } from "./native_paths.ts";
import { shellWord } from "./shell.ts";

/** All that a command's worker may touch, as absolute paths. */
export interface Scope {
  read: string[];
  write: string[];
  /** Without this, the runtime denies all network. */
  net?: Hosts;
  /** What the worker may ask the launcher to have written. */
  amendable?: Amendable;
}

/** Files whose path in the codebase, or in one of the places, matches one of `paths`. */
export interface Amendable {
  /** Absent when only the places may change. */
  root?: string;
  places: Record<string, string>;
  paths: readonly RegExp[];
}

type Access = "read" | "write";

/** What the launcher asked for while it worked out a scope. */
export interface Needs {
  read: string[];
  variables: string[];
}

let rehearsal: Needs | undefined;

/** Runs `work`, which must write nothing, as if it could write anywhere, and notes what it asks to read. */
export async function rehearse<T>(work: () => Promise<T>): Promise<[T, Needs]> {
  const needs = rehearsal = { read: [], variables: [] };
  try {
    return [await work(), needs];
  } finally {
    rehearsal = undefined;
  }
}

/** Whether this thread holds a permission. Asking never prompts. */
export function isPermitted(name: Access, path: string): boolean {
  return (name === "write" && rehearsal !== undefined) ||
    Deno.permissions.querySync({ name, path }).state === "granted";
}

/** Whether this thread may read a path that a run can do without, though not as well. */
export function askToRead(path: string): boolean {
  rehearsal?.read.push(path);
  return isPermitted("read", path);
}

/** Stops with the flags to add, unless this thread holds all of `scope`. */
export function demand(scope: Partial<Scope>): void {
  rehearsal?.read.push(...scope.read ?? []);
  const flags = (["read", "write"] as const).flatMap((name) => {
    const missing = outermost(scope[name] ?? []).filter((path) => !isPermitted(name, path));
    return missing.length > 0 ? [allowFlag(name, missing)] : [];
  });
  if (scope.net && !mayReach(scope.net)) flags.push(`--allow-net${scope.net === "public" ? "" : `=${scope.net}`}`);
  if (flags.length > 0) throw new InputError(`A permission is missing: add ${flags.join(" ")} to deno run`);
}

/** The flag of `deno run` that grants these paths, ready for a shell. */
export function allowFlag(name: Access, paths: string[]): string {
  return shellWord(`--allow-${name}=${paths.map((path) => withForwardSlashes(grantFor(path)))}`);
}

/** A flag cannot hold a comma. The way from `cwd` may have none; failing that, a folder above `path` has to do. */
export function grantFor(path: string, cwd?: string): string {
  const spellings = [path, ...cwd === undefined ? [] : [relative(cwd, path) || "."]];
  return spellings.find((spelling) => !spelling.includes(",")) ?? grantFor(dirname(path), cwd);
}

/** An environment variable, or undefined where it is unset or may not be read. */
export function variable(name: string): string | undefined {
  rehearsal?.variables.push(name);
  return mayReadVariable(name) ? Deno.env.get(name) : undefined;
}

export function mayReadVariable(name: string): boolean {
  return Deno.permissions.querySync({ name: "env", variable: name }).state === "granted";
}

/** The permissions of a worker that may touch `scope` and nothing else. */
export function permissionsFor({ read, write, net = [] }: Scope): Deno.PermissionOptionsObject {
  // An empty list would grant everything.
  const only = (paths: string[]) => paths.length > 0 && outermost(paths);
  const nothingElse = { env: false, ffi: false, import: false, run: false, sys: false };
  return { read: only(read), write: only(write), net: net === "public" || net.length > 0 && net, ...nothingElse };
}

/**
 * Revokes all that this thread holds, but for reading `ownFolder`, which starting a parser needs. The runtime can drop
 * a grant and cannot split one, so a grant that covers `ownFolder` and more stays. The exception is the root of the
 * file system, which plumb's own launch lines grant beside `ownFolder` for this purpose. Where amendments may
 * still come, files are given up only once their worker has started.
 */
export function giveUpPermissions(ownFolder: string, scope: Scope): void {
  for (const name of ["net", "env", "run", "ffi", "sys", "import"] as const) {
    Deno.permissions.revokeSync({ name });
  }
  if (scope.amendable) return;
  Deno.permissions.revokeSync({ name: "write" });
  Deno.permissions.revokeSync({ name: "read", path: parse(ownFolder).root });
  for (const path of scope.read) {
    if (!isPermitted("read", commonFolder(ownFolder, path))) Deno.permissions.revokeSync({ name: "read", path });
  }
  demand({ read: [ownFolder] });
}

function mayReach(hosts: Hosts): boolean {
  const wanted = hosts === "public" ? [undefined] : hosts;
  return wanted.every((host) => Deno.permissions.querySync({ name: "net", host }).state === "granted");
}

function commonFolder(folder: string, path: string): string {
  const isFound = pathInside(folder, path) !== undefined || dirname(folder) === folder;
  return isFound ? folder : commonFolder(dirname(folder), path);
}

/** The paths that lie inside no other. */
export function outermost(paths: string[]): string[] {
  return [...new Set(paths)].filter((path) => !paths.some((other) => pathInside(other, path)));
}
