import type { Cite } from "../../base/cite.ts";

/** Read by code or by a settings class; or named in a `.env` file or its example, a compose file or a CI workflow. */
export type EnvSource = "code" | "settings" | "dotenv" | "example" | "compose" | "ci";

/** What a place does when the variable is unset: it fails, takes a default, or goes on without. Or it sets it. */
export type EnvNeed = "required" | "defaulted" | "optional" | "set";

export interface EnvPlace {
  source: EnvSource;
  need: EnvNeed;
  /** The default, where it is a constant. `[REDACTED]` for a variable that holds a secret. */
  default?: string;
  cite: Cite;
}

/** One place as a detector finds it. Without a name, that is only known at run time. */
export interface EnvMention extends EnvPlace {
  name?: string;
}
