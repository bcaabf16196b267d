/** Tests of extraction and linking as data: a few files, and what the graph must hold. */

import assert from "node:assert/strict";
import type { Codebase } from "../../lib/codebase/types.ts";
import { codebaseOf } from "./codebase.ts";
import { callLines, importLines, relationLines, symbolLines, useLines } from "./graph.ts";
import type { FileContents } from "./memory_folder.ts";

const VIEWS = {
  symbols: symbolLines,
  imports: importLines,
  calls: callLines,
  uses: useLines,
  relations: relationLines,
  signatures: ({ symbols }) => symbols.map(({ signature }) => signature),
  docs: ({ symbols }) => symbols.flatMap(({ name, doc }) => doc ? `${name}: ${doc}` : []),
  public: ({ symbols }) => symbols.filter(({ isPublic }) => isPublic).map(({ id }) => id),
  entries: ({ entryPoints }) =>
    entryPoints.map(({ name, path, names }) => [`${name} (${path})`, ...names.map((it) => it.name)].join(" ")),
  external: ({ externalImports }) => externalImports.map(({ name, isStandard }) => name + (isStandard ? " std" : "")),
  unresolved: ({ unresolvedImports, unresolvedCalls }) => [
    ...unresolvedImports.map(({ reason }) => reason),
    ...unresolvedCalls.map(({ name }) => `${name}()`),
  ],
  problems: ({ problems }) => problems.map(({ path, line }) => line ? `${path} ${line}` : path),
} satisfies Record<string, (codebase: Codebase) => string[]>;

/** Each view that is given must be exactly these lines. */
export type GraphCase = { files: FileContents } & Partial<Record<keyof typeof VIEWS, string[]>>;

/** Analyses the files and compares each view that the case names. */
export async function checkGraph({ files, ...expected }: GraphCase): Promise<void> {
  const codebase = await codebaseOf(files);
  const views = Object.keys(expected) as (keyof typeof VIEWS)[];
  assert.ok(views.length > 0, "The case expects nothing");
  assert.deepEqual(Object.fromEntries(views.map((view) => [view, VIEWS[view](codebase)])), expected);
}
