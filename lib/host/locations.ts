/**
 * Turns the paths that a user typed into the places that a command may touch. This runs before the sandbox closes, so
 * nothing that arrives with a clone may steer it elsewhere: not a link, not a `.git` file, not a manifest's name.
 */

import { basename, join } from "node:path";
import { FileError, InputError } from "../base/errors.ts";
import { sortedSet } from "../base/order.ts";
import { isDeviceName } from "../base/paths.ts";
import type { Repository } from "../base/ports.ts";
import { CACHE_FOLDER, isKnowledgeBase } from "../features/kb/ownership.ts";
import { DiskFolder } from "./disk_folder.ts";
import { findGit, type GitPaths, openGit } from "./git_place.ts";
import { findGlobalIgnore, type GlobalIgnorePaths, readGlobalIgnore } from "./global_ignore.ts";
import { pathInside, quotedPath, resolveTyped, withForwardSlashes } from "./native_paths.ts";
import { type NetworkGrant, type NetworkRequest, resolveNetwork } from "./network.ts";
import { OWN_FOLDER, ownIgnoreFile } from "./own_folder.ts";
import { askToRead, demand, isPermitted, type Scope } from "./permissions.ts";
import { openPlaces, type Place, type PlaceRequest, type Places, resolvePlaces } from "./places.ts";
import { resolveLinks } from "./resolve_links.ts";

/** What a command wants to work on. */
export interface ScopeRequest {
  /** The codebase, as the user typed it. A command that has none asks for no `access`. */
  repo?: string;
  /** The knowledge base, as the user typed it. */
  knowledgeBase?: string;
  /**
   * `write` makes or replaces the knowledge base, `read` needs one, and `amend` needs one and may change it. `look`
   * reads one if there is any.
   */
  access: "write" | "read" | "amend" | "look" | "none";
  /** The index is neither read nor kept. */
  noCache?: boolean;
  /** The flag that names the knowledge base, if not `--kb`. */
  knowledgeBaseFlag?: string;
  /** Further files and folders, by names of the command's choosing. With no `access`, they are all that it gets. */
  places?: Record<string, PlaceRequest>;
  /** The paths that it may ask to have written, in the codebase and in its places. See `lib/host/amending.ts`. */
  amends?: readonly RegExp[];
  /** Holds the amendments to this one of its places. */
  amendsOnly?: string;
  /** Only where the command line consents to the network. */
  net?: NetworkRequest;
  /** The part of the request that stands in a file which the user named, such as the hosts of a cohort. */
  fromInputs?(places: Places): Promise<Partial<Pick<ScopeRequest, "repo" | "access" | "net">>>;
}

/** Where a command works: absolute paths with their links resolved, as plain data that can be sent to a worker. */
export interface Locations {
  root: string;
  git?: GitPaths;
  globalIgnore?: GlobalIgnorePaths;
  knowledgeBase?: { path: string; label: string };
  /** The folder of the index. Without one, the command works in memory. */
  cache?: string;
  places: Record<string, Place>;
  network?: NetworkGrant;
  scope: Scope;
}

/** Where the user stands, and how to tell them of something that was left aside. */
export interface Surroundings {
  cwd: string;
  warn(message: string): void;
}

const SUFFIX = "-dissection";
const LONGEST_NAME = 60;

/** Resolves a request, or throws an `InputError` that says what is wrong with it. */
export async function resolveLocations(request: ScopeRequest, surroundings: Surroundings): Promise<Locations> {
  const locations = await resolvePaths(request, surroundings);
  if (request.fromInputs) return resolveLocations(await completed(request, locations.places), surroundings);
  // The cache has an ignore file of its own.
  const outputs = locations.scope.write.filter((path) => path !== locations.cache);
  locations.scope.write.push(...outputs.flatMap((path) => ownIgnoreFile(path) ?? []));
  if (request.amends) {
    const places = Object.fromEntries(Object.entries(locations.places).map(([name, { path }]) => [name, path]));
    const only = request.amendsOnly;
    const folders = only ? { places: { [only]: places[only] } } : { root: locations.root, places };
    locations.scope.amendable = { ...folders, paths: request.amends };
  }
  if (!request.net) return locations;
  const network = await resolveNetwork(request.net);
  return { ...locations, network, scope: { ...locations.scope, net: network.hosts } };
}

/** The request with what its input files add to it. */
export async function completed(request: ScopeRequest, places: Locations["places"]): Promise<ScopeRequest> {
  return { ...request, ...await request.fromInputs?.(openPlaces(places)), fromInputs: undefined };
}

async function resolvePaths(request: ScopeRequest, { cwd, warn }: Surroundings): Promise<Locations> {
  const codebase = request.repo === undefined ? undefined : resolveRoot(request.repo, cwd);
  const root = codebase ?? cwd;
  const git = codebase === undefined ? undefined : findGit(root, warn);
  const places = resolvePlaces(request.places ?? {}, codebase, cwd);
  const named = Object.values(places);
  const write = named.filter(({ kind }) => kind === "output").map(({ path }) => path);
  if (request.access === "none") return { root, places, scope: { read: named.map(({ path }) => path), write } };

  const gitPaths = git ? [git.own, git.common, ...git.ignoreFilesAbove.map(({ path }) => path)] : [];
  const globalIgnore = findGlobalIgnore(root, git, warn);
  const ignoreFiles = [globalIgnore.own, globalIgnore.nested].filter((path) => path !== undefined);
  const read = [root, ...gitPaths, ...ignoreFiles, ...named.map(({ path }) => path)];
  const path = request.knowledgeBase === undefined
    ? await defaultKnowledgeBase(root, request)
    : resolveKnowledgeBase(root, resolveTyped(cwd, request.knowledgeBase), request);
  const cache = request.noCache ? undefined : cacheFolder(root, path, request);
  if (cache) write.push(cache);
  if (path === undefined) return { root, git, globalIgnore, cache, places, scope: { read, write } };

  const knowledgeBase = { path, label: pathInside(cwd, path) || withForwardSlashes(path) };
  if (request.access === "write" || request.access === "amend") write.push(path);
  return { root, git, globalIgnore, knowledgeBase, cache, places, scope: { read: [...read, path], write } };
}

/** The codebase, for the worker that was given its scope. */
export function openRepository({ root, git, globalIgnore, knowledgeBase }: Locations): Repository {
  return {
    folderName: basename(root),
    files: new DiskFolder(root),
    git: git && openGit(git),
    globalIgnore: globalIgnore && readGlobalIgnore(globalIgnore),
    outputPath: knowledgeBase && pathInside(root, knowledgeBase.path),
  };
}

/** A project's name as one harmless path segment: `@scope/x` and `example.com/x/v2` are `x`. Empty if nothing is left. */
export function safeFolderName(name: string): string {
  const last = name.replace(/\/v\d+$/, "").split(/[/\\]/).at(-1)!;
  const characters = [...last.normalize("NFC").replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "-")].slice(0, LONGEST_NAME);
  const safe = characters.join("").replace(/^[.-]+|[.-]+$/g, "");
  // With an ending, `aux` is no device, but `aux.js` still is.
  return isDeviceName(safe) ? safe.replace(".", "-") : safe;
}

function resolveRoot(typed: string, cwd: string): string {
  const refuse = (cause: string) => new InputError(`${quotedPath(typed)} ${cause}; name the folder of a codebase`);
  const wanted = resolveTyped(cwd, typed);
  demand({ read: [wanted] });
  try {
    const root = resolveLinks(wanted);
    demand({ read: [root] });
    const folder = new DiskFolder(root);
    const kind = folder.stat("")?.kind;
    if (kind !== "folder") throw refuse(kind ? "is a file, not a folder" : "does not exist");
    if (folder.list("").every(({ name }) => name === ".git")) throw refuse("is empty");
    return root;
  } catch (error) {
    throw error instanceof FileError ? refuse(`cannot be read (${error.reason})`) : error;
  }
}

/** The knowledge base of a codebase when the user names none. */
export async function defaultKnowledgeBase(root: string, request: ScopeRequest): Promise<string | undefined> {
  const folders = new DiskFolder(root).list("").filter(({ name, kind }) => kind === "folder" && name.endsWith(SUFFIX));
  const earlier = sortedSet(folders.map(({ name }) => name))
    .filter((name) => isKnowledgeBase(new DiskFolder(join(root, name))));
  if (earlier.length === 1) return join(root, earlier[0]);
  if (earlier.length === 0 && request.access === "look") return undefined;

  const usual = await usualName(root);
  const name = earlier.includes(usual) ? usual : earlier[0] ?? usual;
  return resolveKnowledgeBase(root, join(root, name), request);
}

async function usualName(root: string): Promise<string> {
  const { nameFromRootManifest } = await import("../manifests/project_name.ts");
  const declared = nameFromRootManifest(new DiskFolder(root)) ?? "";
  return (safeFolderName(declared) || safeFolderName(basename(root)) || "project") + SUFFIX;
}

function resolveKnowledgeBase(root: string, wanted: string, request: ScopeRequest): string {
  const { access, knowledgeBaseFlag = "--kb" } = request;
  const remedy = access === "write"
    ? "choose another output folder with -o"
    : `run "plumb dissect" first, or name the knowledge base with ${knowledgeBaseFlag}`;
  const refuse = (path: string, cause: string) => new InputError(`${quotedPath(path)} ${cause}; ${remedy}`);

  askToRead(wanted);
  // The user's own links are theirs to follow. One inside the codebase may have come with it.
  const path = resolveLinks(wanted, (link) => {
    if (pathInside(root, link)) throw refuse(link, "is a link inside the codebase, which plumb does not follow");
  });
  if (pathInside(path, root) !== undefined) throw refuse(wanted, "is or contains the codebase");
  demand({ read: [path], write: access === "write" || access === "amend" ? [path] : [] });

  const kind = new DiskFolder(path).stat("")?.kind;
  if (kind === undefined && access !== "write") throw refuse(wanted, "does not exist");
  if (kind !== undefined && kind !== "folder") throw refuse(wanted, "is a file, not a folder");
  return path;
}

/** That of the knowledge base where there is one, and else one in the codebase. No link may lie on the way. */
function cacheFolder(root: string, knowledgeBase: string | undefined, { access }: ScopeRequest): string | undefined {
  const isOwn = knowledgeBase !== undefined && (access === "write" || isKnowledgeBase(new DiskFolder(knowledgeBase)));
  const [home, names] = isOwn ? [knowledgeBase, [CACHE_FOLDER]] : [root, [OWN_FOLDER, "cache"]];
  const kinds = names.map((_, depth) =>
    new DiskFolder(home).stat(names.slice(0, depth + 1).join("/"))?.kind ?? "folder"
  );
  const path = join(home, ...names);
  return kinds.every((kind) => kind === "folder") && isPermitted("write", path) ? path : undefined;
}
