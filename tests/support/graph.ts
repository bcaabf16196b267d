/** The graph of a few files as short lines, for tests that are data. */

import type { Codebase } from "../../lib/analyses/codebase.ts";
import type { Reference } from "../../lib/link/graph.ts";

function edge({ path, from, to }: Reference): string {
  return `${from?.id ?? path} -> ${to.id}`;
}

/** `class src/box.ts::Box 1-9`. */
export function symbolLines({ symbols }: Codebase): string[] {
  return symbols.map(({ kind, id, start, end }) => `${kind} ${id} ${start}-${end}`);
}

/** `src/app.ts -> src/box.ts`. */
export function importLines({ imports }: Codebase): string[] {
  return imports.map(({ from, to }) => `${from} -> ${to}`);
}

/** `src/app.ts::main -> src/box.ts::Box.open`. */
export function callLines({ calls }: Codebase): string[] {
  return calls.map(edge);
}

/** `callback src/app.ts::main -> src/box.ts::onOpen`. */
export function useLines({ uses }: Codebase): string[] {
  return uses.map((use) => `${use.kind} ${edge(use)}`);
}

/** `3 read Box.size`, for the calls and uses of each file in turn. Those of one line are sorted. */
export function referenceLines({ facts, callsIn, usesIn }: Codebase): string[] {
  return [...facts.keys()].flatMap((path) =>
    [...callsIn(path).map((call) => ({ ...call, kind: "call" })), ...usesIn(path)]
      .map(({ line, kind, to }) => ({ line, text: `${line} ${kind} ${to.qualifiedName}` }))
      .sort((a, b) => a.line - b.line || (a.text < b.text ? -1 : 1)).map(({ text }) => text)
  );
}

/** `src/crate.ts::Crate extends src/box.ts::Box`. */
export function relationLines({ relations }: Codebase): string[] {
  return relations.map(({ from, kind, to }) => `${from.id} ${kind} ${to.id}`);
}

/** `public class Box // Holds things.` */
export function declarationLines({ symbols }: Codebase): string[] {
  return symbols.map(({ visibility, signature, doc }) => `${visibility} ${signature}${doc ? ` // ${doc}` : ""}`);
}

/** `json (standard)`. */
export function externalLines({ externalImports }: Codebase): string[] {
  return externalImports.map(({ name, isStandard }) => isStandard ? `${name} (standard)` : name);
}

/** `library shop Box Lid`. */
export function entryLines({ entryPoints }: Codebase): string[] {
  return entryPoints.map(({ kind, name, names }) => [kind, name, ...names.map((it) => it.name)].join(" "));
}
