/** Works out what `setup` would do to each file. */

import { InputError } from "../../base/errors.ts";
import type { Amendment, Folder } from "../../base/ports.ts";
import { MalformedError } from "../../text/data/tree.ts";
import { decodeVerbatim, encodeLike, encodingProblem } from "../../text/decode.ts";
import { type Agent, AGENTS } from "./agents.ts";
import { CUSTOM, type Editor, SERVER_NAME } from "./editor.ts";
import { instructions } from "./instructions.ts";
import { instructionsOf, isConnected, obstacleTo } from "./repository_files.ts";
import type { FileOutcome } from "./types.ts";

export interface Step extends FileOutcome {
  amendment?: Amendment;
}

/** A step for the configuration and the instructions of each agent. A file that cannot be read is an `InputError`. */
export function planConnection(files: Folder, agents: Agent[]): Step[] {
  const connect = (path: string, editor: Editor): Step => {
    const reason = obstacleTo(files, path);
    if (reason) return { path, action: "skip", reason, addition: editor.addition };
    const step = edit(files, path, editor.add);
    return step.amendment ? { ...step, addition: editor.addition } : step;
  };
  return [
    ...agents.map(({ config, editor }) => connect(config, editor)),
    ...new Set(agents.map((agent) => instructionsOf(files, agent))).values().map((path) => connect(path, instructions)),
  ];
}

/** A step for each file that has a part of plumb's. A block stays while another connected agent reads it. */
export function planRemoval(files: Folder, agents: Agent[]): Step[] {
  const staying = Object.values(AGENTS).filter((agent) => !agents.includes(agent) && isConnected(files, agent));
  const blocks = new Set(agents.flatMap((agent) => [...agent.instructions, instructionsOf(files, agent)]))
    .difference(new Set(staying.map((agent) => instructionsOf(files, agent))));
  const disconnect = (path: string, editor: Editor): Step[] => {
    // A file that does not name plumb is none of its business, however malformed.
    const isConcerned = files.stat(path)?.kind === "file" && decodeVerbatim(files.read(path)).includes(SERVER_NAME);
    return isConcerned ? [edit(files, path, (text) => editor.remove(text!))] : [];
  };
  return [
    ...agents.flatMap(({ config, editor }) => disconnect(config, editor)),
    ...[...blocks].flatMap((path) => disconnect(path, instructions)),
  ].filter(({ action }) => action !== "none");
}

function edit(files: Folder, path: string, change: (text?: string) => ReturnType<Editor["remove"]>): Step {
  const refuse = (line: number, reason: string) =>
    new InputError(`${path}:${line}: ${reason}; mend it, or choose other agents with --agent. Nothing was written`);
  const before = files.stat(path) && files.read(path), problem = before && encodingProblem(before);
  if (problem) throw refuse(problem.line, problem.reason);
  try {
    const text = before && decodeVerbatim(before), changed = change(text);
    if (changed === CUSTOM) return { path, action: "keep", reason: "its entry for plumb is your own" };
    if (changed === text) return { path, action: "none" };
    if (changed === undefined) return { path, action: "delete", amendment: { path, before } };
    const after = encodeLike(before ?? new Uint8Array(), changed);
    return { path, action: before ? "edit" : "create", amendment: { path, before, after } };
  } catch (error) {
    throw error instanceof MalformedError ? refuse(error.line, error.message) : error;
  }
}
