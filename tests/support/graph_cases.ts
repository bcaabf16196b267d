/** Tests of extraction and linking as data: a few files, and what the graph must hold. */

import assert from "node:assert/strict";
import type { Codebase } from "../../lib/analyses/codebase.ts";
import { codebaseOf } from "./codebase.ts";
import {
  callLines,
  declarationLines,
  externalLines,
  importLines,
  referenceLines,
  relationLines,
  symbolLines,
  useLines,
} from "./graph.ts";
import type { FileContents } from "./memory_folder.ts";

type View = (codebase: Codebase) => string[];

const VIEWS = {
  symbols: symbolLines,
  imports: importLines,
  calls: callLines,
  uses: useLines,
  references: referenceLines,
  unsettled: ({ facts, unsettledIn }) =>
    [...facts.keys()].flatMap(unsettledIn).map(({ line, name, doubt }) => `${line} ${name}: ${doubt}`),
  relations: relationLines,
  signatures: ({ symbols }) => symbols.map(({ signature }) => signature),
  docs: ({ symbols }) => symbols.flatMap(({ name, doc }) => doc ? `${name}: ${doc}` : []),
  public: ({ symbols, isPublic }) => symbols.filter(isPublic).map(({ id }) => id),
  entries: ({ entryPoints }) =>
    entryPoints.map(({ name, path, names }) => [`${name} (${path})`, ...names.map((it) => it.name)].join(" ")),
  external: externalLines,
  unresolved: ({ unresolvedImports, unresolvedCalls }) => [
    ...unresolvedImports.map(({ reason }) => reason),
    ...unresolvedCalls.map(({ name }) => `${name}()`),
  ],
  problems: ({ problems }) => problems.map(({ path, line }) => line ? `${path} ${line}` : path),
} satisfies Record<string, View>;

/** Each view that is given must be exactly these lines. */
export type GraphCase = { files: FileContents } & Partial<Record<keyof typeof VIEWS, string[]>>;

/** Analyses the files and compares each view that the case names. */
export async function checkGraph({ files, ...expected }: GraphCase): Promise<void> {
  const codebase = await codebaseOf(files);
  const views = Object.keys(expected) as (keyof typeof VIEWS)[];
  assert.ok(views.length > 0, "The case expects nothing");
  assert.deepEqual(Object.fromEntries(views.map((view) => [view, VIEWS[view](codebase)])), expected);
}

/** Asserts what one view shows of the codebase that the files make. */
export async function checkView(files: FileContents, view: View, expected: string[]): Promise<void> {
  assert.deepEqual(view(await codebaseOf(files)), expected);
}

/** Tests that the files parse, and that their calls lead to just these targets: ids without their paths, in order. */
export function testTargets(behaviour: string, files: FileContents, expected: string[]): void {
  Deno.test(behaviour, async () => {
    const { calls, problems } = await codebaseOf(files);
    assert.deepEqual(problems, []);
    assert.deepEqual(calls.map(({ to }) => to.id.slice(`${to.path}::`.length)), expected);
  });
}

/** Tests that a source which defines `open` is still read when saved otherwise, or followed by bad code. */
export function testHardInputs(language: string, path: string, source: string, syntaxError: string): void {
  const definesOpen = ({ symbols }: Codebase) => symbols.some(({ name }) => name === "open");

  Deno.test(`${language} with a BOM and CRLF gives the same definitions`, async () => {
    const clean = await codebaseOf({ [path]: source });
    const saved = { [path]: `\uFEFF${source.replaceAll("\n", "\r\n")}` };
    for (const view of [symbolLines, declarationLines]) await checkView(saved, view, view(clean));
  });

  Deno.test(`${language} keeps what stands before a syntax error, and reports it`, async () => {
    const codebase = await codebaseOf({ [path]: `${source}\n${syntaxError}` });
    assert.ok(definesOpen(codebase));
    assert.equal(codebase.problems.length, 1);
  });

  Deno.test(`${language} survives deep nesting`, async () => {
    assert.ok(definesOpen(await codebaseOf({ [path]: `${source}\n${"f(\n".repeat(2000)}${")\n".repeat(2000)};` })));
  });
}
