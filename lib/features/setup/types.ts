import type { AgentName } from "./names.ts";

export interface FileOutcome {
  path: string;
  /** `none` is for a file that is right already, `keep` for an entry of the user's, `skip` for one out of reach. */
  action: "create" | "edit" | "delete" | "none" | "keep" | "skip";
  reason?: string;
  /** The lines that go in, where any do. */
  addition?: string[];
}

export interface Setup {
  agents: { name: AgentName; title: string; next_step?: string }[];
  remove: boolean;
  files: FileOutcome[];
  /** `declined` at the question, `previewed` where there was nobody to ask. */
  status: "written" | "unchanged" | "declined" | "previewed";
}
