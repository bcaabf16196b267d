import type { Cite } from "../../base/cite.ts";
import type { EnvPlace } from "../../facts/environment/types.ts";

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
