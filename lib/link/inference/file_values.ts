import type { Call } from "../../languages/facts.ts";
import { Memo } from "../memo.ts";
import { NO_VALUES, NOT_KNOWN, type Value } from "../values.ts";

/** What has been worked out inside one file. */
export class FileValues {
  /** At the top level: the nearest meaning, and all of them. */
  readonly names = new Memo<string, Value | undefined>(undefined);
  readonly allNames = new Memo<string, readonly Value[]>(NO_VALUES);
  /** By the index of the local, or of the call. */
  readonly locals = new Memo<number, Value>(NOT_KNOWN);
  readonly results = new Memo<number, Value>(NOT_KNOWN);
  readonly callees = new Memo<Call, Value>(NOT_KNOWN);
}
