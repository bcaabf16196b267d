import { linesOf } from "../base/text.ts";
import type { GitPlace } from "../ports.ts";
import { readOptionalText } from "./files.ts";

const OBJECT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;
const SYMBOLIC_REF = /^ref:\s*(refs\/.+)$/;
/** Git's own limit, which also ends a cycle. */
const LONGEST_CHAIN = 5;

/** The commit that is checked out; undefined on a branch without commits, or when the refs cannot be read. */
export function headCommit(git: GitPlace): string | undefined {
  return resolveRef(git, "HEAD");
}

/** The object that a ref such as `refs/heads/main` points at, through any symbolic refs. */
export function resolveRef(git: GitPlace, fullName: string): string | undefined {
  let value = refValue(git, fullName);
  for (let step = 0; step < LONGEST_CHAIN; step++) {
    const name = SYMBOLIC_REF.exec(value)?.[1];
    if (name === undefined || name.includes("..")) break;
    value = refValue(git, name);
  }
  return OBJECT_ID.test(value) ? value : undefined;
}

function refValue(git: GitPlace, name: string): string {
  const loose = readOptionalText(git.own, name) || readOptionalText(git.common, name);
  if (loose) return loose.trim();
  const packed = linesOf(readOptionalText(git.common, "packed-refs")).find((line) => line.endsWith(` ${name}`));
  return packed?.split(" ")[0] ?? "";
}
