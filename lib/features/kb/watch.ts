/**
 * Keeps a knowledge base up to date while its codebase is edited. It looks at stamps in turn, as a rerun does: a file
 * watcher would need a handle for each folder of `node_modules/`, and hears nothing on many shared volumes.
 */

import { FileError, InputError, unlessUnreadable } from "../../base/errors.ts";
import type { Repository } from "../../base/ports.ts";
import { digestOf } from "../../workspace/snapshots.ts";
import type { DissectOptions, DissectPorts } from "./dissect.ts";
import { dissectIfNeeded, type RunSummary, stampsOf } from "./rerun.ts";

const SHORTEST_PAUSE_MILLISECONDS = 250;
/** A pause lasts at least this many times as long as a look, which bounds the cost of watching a large codebase. */
const PAUSES_PER_LOOK = 20;

export interface WatchPorts extends DissectPorts {
  pause(milliseconds: number): Promise<void>;
  report(summary: RunSummary): void;
}

/** What tells one state of the codebase, and of the knowledge base, from the next. */
interface State {
  code: string;
  pages?: string;
}

/**
 * Dissects now and after each change, and reports the runs that have news. Once the first has succeeded, a run that
 * is refused is a warning, and the next change is tried again. `open` gives the repository with its present settings.
 */
export async function watch(open: () => Repository, options: DissectOptions, ports: WatchPorts): Promise<never> {
  const { output, workspace } = ports;
  const { clock, progress } = workspace.ports;
  let quickestLook = Infinity;
  const look = async (): Promise<State> => {
    const start = clock.now().getTime();
    const code = await workspace.snapshot(open(), options.selection).then(digestOf, complaintOf);
    const pages = unlessUnreadable(() => stampsOf(output));
    quickestLook = Math.min(quickestLook, clock.now().getTime() - start);
    return { code, pages };
  };

  // A look writes to the cache in the output folder, so the run that claims that folder comes first.
  const first = await dissectIfNeeded(open(), options, ports);
  ports.report(first);
  let previous = await look();
  let lastNews = newsOf(previous, first);
  const run = async (state: State) => {
    const summary = await dissectIfNeeded(open(), options, ports);
    const news = newsOf(state, summary);
    if (news !== lastNews || summary.pages.written.length > 0) ports.report(summary);
    lastNews = news;
  };

  // The state before the last run, so that what changes during it is not missed. Its writes cost a rerun without news.
  let handled: State = { code: "" };
  let pause = SHORTEST_PAUSE_MILLISECONDS;
  while (true) {
    await ports.pause(pause);
    const state = await look();
    // A checkout or a formatter changes many files, one after another.
    if (!isSame(state, handled) && isSame(state, previous)) {
      handled = state;
      await run(state).catch((error) => progress?.warn(complaintOf(error)));
    }
    previous = state;
    pause = Math.max(SHORTEST_PAUSE_MILLISECONDS, isSame(state, handled) ? quickestLook * PAUSES_PER_LOOK : 0);
  }
}

function newsOf({ code }: State, { noteFaults }: RunSummary): string {
  return JSON.stringify([code, noteFaults]);
}

function isSame(one: State, other: State): boolean {
  return one.code === other.code && one.pages === other.pages;
}

/** The message of an error that the user can mend. Any other is thrown on. */
function complaintOf(error: unknown): string {
  if (error instanceof InputError || error instanceof FileError) return error.message;
  throw error;
}
