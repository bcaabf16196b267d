/** `setup` as text. It quotes only what plumb adds, since a client's configuration may hold tokens. */

import { counted } from "../../base/text.ts";
import type { FileOutcome, Setup } from "./types.ts";

const VERBS: Record<FileOutcome["action"], string> = {
  create: "Create",
  edit: "Edit",
  delete: "Delete",
  none: "Up to date:",
  keep: "Keep",
  skip: "Skip",
};

export function previewLines({ agents, remove, files }: Omit<Setup, "status">): string[] {
  const lines = files.flatMap(({ path, action, reason, addition = [] }) => {
    const first = files.find((file) => file.addition === addition)?.path ?? path;
    const remark = reason ?? (remove && action === "edit" ? "take plumb's part out" : undefined);
    return [
      `${VERBS[action]} ${path}${remark ? `: ${remark}` : ""}`,
      ...first === path ? addition.map((line) => `  + ${line}`.trimEnd()) : [`  + the same as ${first}`],
    ];
  });
  return remove ? lines : [`Agents: ${agents.map(({ title }) => title).join(", ")}`, ...lines];
}

export function resultLines({ agents, remove, files, status }: Setup): string[] {
  const count = (...actions: FileOutcome["action"][]) => files.filter(({ action }) => actions.includes(action)).length;
  const outcome = {
    written: `Changed ${counted(count("create", "edit", "delete"), "file")}`,
    unchanged: remove ? "Nothing to remove" : "Nothing to change",
    declined: "Nothing was written",
    previewed: "Nothing was written; add --yes to make these changes",
  }[status];
  return [
    outcome,
    ...count("skip") > 0 ? [`Skipped ${counted(count("skip"), "file")}: add those lines yourself`] : [],
    ...agents.flatMap(({ title, next_step }) => next_step ? `Restart ${title}, and ${next_step}` : []),
  ];
}
