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

export interface EnvVariable {
  name: string;
  /** Something other than a test or an example fails without it. */
  required: boolean;
  /** Unless it is required, the default of the first place outside tests and examples that has one. */
  default?: string;
  /** Only tests and examples name it. */
  isSample: boolean;
  /** That of the first place. */
  cite: Cite;
  /** The most telling first: outside tests, then those that require it, then code before files. */
  places: EnvPlace[];
}
