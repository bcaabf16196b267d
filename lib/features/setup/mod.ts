/** Connects a repository's agents to `plumb mcp`, or disconnects them. */

import { InputError } from "../../base/errors.ts";
import type { Amendment, Dialog, Folder } from "../../base/ports.ts";
import { AGENTS } from "./agents.ts";
import { AGENT_NAMES, type AgentName } from "./names.ts";
import { planConnection, planRemoval } from "./plan.ts";
import { previewLines } from "./render.ts";
import { showsSignOf } from "./repository_files.ts";
import type { Setup } from "./types.ts";

export interface SetupOptions {
  /** With none: those that the repository shows signs of, or with `remove` all. */
  agent: readonly AgentName[];
  remove: boolean;
  yes: boolean;
}

export interface SetupPorts {
  files: Folder;
  dialog: Dialog;
  amend(amendments: Amendment[]): Promise<void>;
}

/** Shows the changes, and makes all of them or none. */
export async function setUp(
  { agent, remove, yes }: SetupOptions,
  { files, dialog, amend }: SetupPorts,
): Promise<Setup> {
  const names = AGENT_NAMES.filter((name) =>
    agent.length > 0 ? agent.includes(name) : remove || showsSignOf(files, AGENTS[name])
  );
  if (names.length === 0) {
    throw new InputError(`This folder shows no sign of an agent; name one with --agent ${AGENT_NAMES.join("|")}`);
  }
  const steps = (remove ? planRemoval : planConnection)(files, names.map((name) => AGENTS[name]));
  const plan = {
    agents: names.map((name) => ({ name, title: AGENTS[name].title })),
    remove,
    files: steps.map(({ amendment: _, ...outcome }) => outcome),
  };
  dialog.show(previewLines(plan));

  const amendments = steps.flatMap(({ amendment }) => amendment ?? []);
  if (amendments.length === 0) return { ...plan, status: "unchanged" };
  if (!yes && !dialog.isInteractive) return { ...plan, status: "previewed" };
  if (!yes && !/^y(?:es)?$/i.test(dialog.ask("Make these changes? [y/N]")?.trim() ?? "")) {
    return { ...plan, status: "declined" };
  }
  await amend(amendments);
  const agents = plan.agents.map((it) => ({ ...it, next_step: remove ? undefined : AGENTS[it.name].nextStep }));
  return { ...plan, agents, status: "written" };
}
