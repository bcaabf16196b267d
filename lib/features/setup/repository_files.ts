/** What a repository's files say of its agents. No link is followed. */

import { folderOf, foldersAbove, joinPath } from "../../base/paths.ts";
import type { Folder } from "../../base/ports.ts";
import { MalformedError } from "../../text/data/tree.ts";
import { decodeVerbatim } from "../../text/decode.ts";
import { type Agent, AGENTS, SHARED_INSTRUCTIONS } from "./agents.ts";
import type { Editor } from "./editor.ts";
import { instructions } from "./instructions.ts";

const INSTRUCTION_FILES = new Set(Object.values(AGENTS).flatMap((agent) => agent.instructions));

/** Whether the repository shows a sign of an agent. A file that `setup` made for another one is none. */
export function showsSignOf(files: Folder, agent: Agent): boolean {
  const isOnlyBlock = (path: string) => path === SHARED_INSTRUCTIONS && remainder(files, path, instructions) === "none";
  return agent.signs.some((path) => files.stat(path) && !isOnlyBlock(path));
}

/** Whether an agent's configuration has an entry for plumb. */
export function isConnected(files: Folder, { config, editor }: Agent): boolean {
  return remainder(files, config, editor) !== "all";
}

/** The file that gets an agent's block. Where that is a link to another agent's file, it is that file. */
export function instructionsOf(files: Folder, agent: Agent): string {
  const isShared = agent.readsShared?.((path) => textOf(files, path));
  const path = isShared
    ? SHARED_INSTRUCTIONS
    : agent.instructions.find((it) => files.stat(it)) ?? agent.instructions[0];
  if (files.stat(path)?.kind !== "link") return path;
  const link = files.readLink(path), target = joinPath(folderOf(path), link);
  return !link.startsWith("/") && INSTRUCTION_FILES.has(target) ? target : path;
}

/** Why no file can be written at `path`, if none can. */
export function obstacleTo(files: Folder, path: string): string | undefined {
  for (const part of [path, ...foldersAbove(path)]) {
    const kind = files.stat(part)?.kind, wanted = part === path ? "file" : "folder";
    if (kind === "link") return `${part} is a link, which plumb does not follow`;
    if (kind !== undefined && kind !== wanted) return `${part} is not a ${wanted}`;
  }
}

function textOf(files: Folder, path: string): string | undefined {
  return files.stat(path)?.kind === "file" ? decodeVerbatim(files.read(path)) : undefined;
}

/** How much of a file would be left without plumb's part. One that cannot be read is taken to have none. */
function remainder(files: Folder, path: string, editor: Editor): "all" | "some" | "none" {
  const text = textOf(files, path);
  if (text === undefined) return "all";
  try {
    const left = editor.remove(text);
    return left === text ? "all" : left === undefined ? "none" : "some";
  } catch (error) {
    if (error instanceof MalformedError) return "all";
    throw error;
  }
}
