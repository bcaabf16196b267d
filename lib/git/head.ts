import { InputError } from "../base/errors.ts";
import type { GitPlace } from "../base/ports.ts";
import { Refs } from "./refs.ts";

/** The commit that is checked out, or why that cannot be known. A branch without commits has neither. */
export function readHead(git: GitPlace): { id?: string; problem?: string } {
  try {
    return { id: new Refs(git).follow("HEAD").id };
  } catch (error) {
    if (error instanceof InputError) return { problem: error.message };
    throw error;
  }
}

/** The commit that is checked out; undefined on a branch without commits, or when the refs cannot be read. */
export function headCommit(git: GitPlace): string | undefined {
  return readHead(git).id;
}
