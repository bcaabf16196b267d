/**
 * The places of one call to a server, within those that the server was started with. The sandbox would stop a path that
 * is spelt outside them, but not one that leads out through a link, and not with a message that helps the caller.
 */

import { join } from "node:path";
import { InputError } from "../base/errors.ts";
import { relativePath } from "../base/paths.ts";
import { DiskFolder } from "./disk_folder.ts";
import { findGit } from "./git_place.ts";
import { completed, defaultKnowledgeBase, type Locations, type ScopeRequest } from "./locations.ts";
import { pathInside, quotedPath, resolveTyped } from "./native_paths.ts";
import type { NetworkGrant, NetworkRequest } from "./network.ts";
import { OWN_FOLDER } from "./own_folder.ts";
import { type PlaceRequest, resolvePlaces } from "./places.ts";
import { resolveLinks } from "./resolve_links.ts";

/** What a server was started with. */
export interface Served {
  locations: Locations;
  /** Whether the user named its knowledge base. If not, one may come and go while it runs. */
  hasNamedKnowledgeBase: boolean;
  /** The only folder to write in. */
  artifacts?: string;
}

/** Resolves a request within what is served, or throws an `InputError`. Without `artifacts` it gets no output folder. */
export async function resolveWithin(served: Served, request: ScopeRequest): Promise<Locations> {
  const { locations } = served;
  const network = request.net && networkWithin(locations.network, request.net);
  const root = inputPath(served, request.repo ?? ".");
  if (new DiskFolder(root).stat("")?.kind !== "folder") {
    throw new InputError(`${quotedPath(request.repo ?? ".")} is not a folder; name the folder of a codebase`);
  }
  const isServedRoot = root === locations.root;
  const wanted = Object.entries(request.places ?? {}).map(([name, place]) => [name, confined(served, place)]);
  const places = resolvePlaces(Object.fromEntries(wanted), locations.root, locations.root);
  if (request.fromInputs) return resolveWithin(served, await completed(request, places));
  const git = (isServedRoot && locations.git) || findGit(root, () => {});
  const { own, nested } = locations.globalIgnore ?? {};
  return {
    root,
    git: git && { ...git, scope: locations.root },
    globalIgnore: { own: git?.own === locations.git?.own ? own : nested, nested },
    knowledgeBase: await knowledgeBaseFor(served, root, request),
    places,
    network,
    scope: locations.scope,
  };
}

function networkWithin(granted: NetworkGrant | undefined, { hosts, variables = [] }: NetworkRequest): NetworkGrant {
  if (!granted) throw new InputError("This needs the network: start the server with --net");
  return { hosts, variables: Object.fromEntries(variables.map((name) => [name, granted.variables[name]])) };
}

async function knowledgeBaseFor(
  { locations, hasNamedKnowledgeBase }: Served,
  root: string,
  { repo, access }: ScopeRequest,
): Promise<Locations["knowledgeBase"]> {
  if (access === "none") return undefined;
  if (hasNamedKnowledgeBase && root === locations.root) return locations.knowledgeBase;
  const path = await defaultKnowledgeBase(root, { repo, access: access === "read" ? "read" : "look" });
  return path === undefined ? undefined : { path, label: pathInside(locations.root, path)! };
}

/** The request with an absolute path in scope, or with none. */
function confined(served: Served, { kind, typed, usual }: PlaceRequest): PlaceRequest {
  const wanted = typed ?? usual;
  if (wanted === undefined) return { kind };
  if (kind !== "output") return { kind, typed: inputPath(served, wanted) };
  const { artifacts } = served;
  if (artifacts === undefined) return { kind };
  // A server has `--artifacts` in place of `.plumb/`.
  const path = typed === undefined ? join(artifacts, relativePath(OWN_FOLDER, wanted)) : resolveTyped(artifacts, typed);
  return { kind, typed: within([artifacts], path, wanted, "the folder given as --artifacts") };
}

function inputPath({ locations: { root }, artifacts }: Served, typed: string): string {
  const folders = artifacts === undefined ? [root] : [root, artifacts];
  return within(folders, resolveTyped(root, typed), typed, "the codebase that this server was started on");
}

function within(folders: string[], path: string, typed: string, what: string): string {
  const refuse = (cause: string) => new InputError(`${quotedPath(typed)} ${cause}; name a path inside ${what}`);
  if (folders.every((folder) => pathInside(folder, path) === undefined)) throw refuse("is out of scope");
  return resolveLinks(path, () => {
    throw refuse("leads through a link, which plumb does not follow");
  });
}
