/** Fetches a pinned commit into a bare repository among the artifacts. No file of it is ever checked out. */

import type { Buffer } from "node:buffer";
import { HttpError, messageOf } from "../../base/errors.ts";
import { joinPath } from "../../base/paths.ts";
import type { Folder, Http, OutputFolder, Repository } from "../../base/ports.ts";
import { CommitFolder } from "../../git/commit_folder.ts";
import { ObjectStore } from "../../git/objects.ts";
import { LARGEST_OBJECT, OversizedObject } from "../../git/pack.ts";
import { type IndexedPack, indexPack, objectCount } from "../../git/pack_index.ts";
import { fetchPack, RemoteError, type Send } from "../../git/upload_pack.ts";
import { CaseFailure, type Deadline } from "./bounds.ts";
import type { Pin } from "./cohort.ts";
import { DEFAULT_LIMITS, type Limits } from "./policy.ts";

/** Where a clone comes from and goes to, and what bounds it. */
interface CloneRequest {
  pin: Pin;
  http: Http;
  artifacts: OutputFolder;
  /** The clone's path among the artifacts. */
  folder: string;
  limits: Limits["snapshot"];
  deadline: Deadline;
}

/** A pack also holds what a snapshot leaves out, such as vendored code, so it may unpack to this many times a limit. */
const UNPACKING_ALLOWANCE = 8;
const LARGEST_PACK = 2 ** 31 - 1;

/** Clones, and gives the way to open the commit afresh. Throws a `CaseFailure` when it cannot be had. */
export async function clonePin(request: CloneRequest): Promise<() => Repository> {
  const { pin, artifacts, folder } = request;
  const pack = await download(request);
  const { index, sizes } = indexWithinBounds(pack, request);
  const missing = () => new CaseFailure(`what the server sent does not hold the commit ${pin.commit}`);
  if (!sizes.has(pin.commit)) throw missing();

  const stem = `objects/pack/pack-${pack.subarray(-20).toString("hex")}`;
  const files = {
    [`${stem}.pack`]: pack,
    [`${stem}.idx`]: index,
    "config": "[core]\n\trepositoryformatversion = 0\n\tbare = true\n",
    "shallow": `${pin.commit}\n`,
    "refs/heads/pinned": `${pin.commit}\n`,
    "HEAD": "ref: refs/heads/pinned\n",
  };
  for (const [path, content] of Object.entries(files)) artifacts.write(joinPath(folder, path), content);

  const git = subfolder(artifacts, folder);
  return () => {
    const store = new ObjectStore({ own: git, common: git, prefix: "", ignoreFilesAbove: [] });
    const commit = store.commit(pin.commit);
    if (!commit) throw missing();
    return { folderName: folder, files: new CommitFolder(store, commit.tree, sizes), isCommit: true };
  };
}

/** A policy that lowers a limit speaks of the sources, so it does not lower the bound on the whole pack. */
function packBound({ limits }: CloneRequest, name: "max_entries" | "max_tree_bytes"): number {
  return Math.max(limits[name], DEFAULT_LIMITS.snapshot[name]);
}

async function download(request: CloneRequest): Promise<Buffer> {
  const { pin, http, deadline } = request;
  const send: Send = (message) => (deadline.check(), http.send({ ...message, timeoutMs: deadline.remaining }));
  try {
    return await fetchPack(send, pin.url, pin.commit, Math.min(packBound(request, "max_tree_bytes"), LARGEST_PACK));
  } catch (error) {
    const failure = (cause: string, limit?: string) => new CaseFailure(`the commit was not fetched: ${cause}`, limit);
    if (error instanceof RemoteError) throw failure(error.message);
    if (!(error instanceof HttpError)) throw error;
    if (error.kind === "timeout") throw deadline.failure();
    throw failure(error.reason, error.kind === "too-large" ? "snapshot.max_tree_bytes" : undefined);
  }
}

function indexWithinBounds(pack: Buffer, request: CloneRequest): IndexedPack {
  const mostEntries = UNPACKING_ALLOWANCE * packBound(request, "max_entries");
  const mostBytes = UNPACKING_ALLOWANCE * packBound(request, "max_tree_bytes");
  let unpacked = 0;
  try {
    if (objectCount(pack) > mostEntries) {
      throw new CaseFailure(`the pack has more than ${mostEntries} objects`, "snapshot.max_entries");
    }
    return indexPack(pack, (bytes) => {
      request.deadline.check();
      if ((unpacked += bytes) <= mostBytes) return;
      throw new CaseFailure(`the pack unpacks to more than ${mostBytes} bytes`, "snapshot.max_tree_bytes");
    });
  } catch (error) {
    if (error instanceof CaseFailure) throw error;
    throw error instanceof OversizedObject
      ? new CaseFailure(`the pack has an object of more than ${LARGEST_OBJECT} bytes`, "snapshot.max_file_bytes")
      : new CaseFailure(`the pack is damaged: ${messageOf(error)}`);
  }
}

function subfolder(parent: Folder, folder: string): Folder {
  const inParent = (path: string) => joinPath(folder, path);
  return {
    list: (path) => parent.list(inParent(path)),
    stat: (path) => parent.stat(inParent(path)),
    read: (path) => parent.read(inParent(path)),
    readRange: (path, offset, length) => parent.readRange(inParent(path), offset, length),
    readLink: (path) => parent.readLink(inParent(path)),
  };
}
