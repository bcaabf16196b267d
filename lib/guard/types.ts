import type { Span } from "../base/cite.ts";

/** Where a secret stands. Its value is never kept. */
export interface SecretFinding extends Span {
  kind: string;
}

/** Where text is addressed to an agent. The text itself is never kept. */
export interface InjectionFinding extends Span {
  rule: string;
}
