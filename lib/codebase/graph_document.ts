/** The code graph as JSON. Programs depend on this shape: fields may be added, never changed or removed. */

import type { Codebase } from "./types.ts";

export interface GraphDocument {
  version: 1;
  files: { path: string; language: string | null; role: string }[];
  symbols: {
    id: string;
    path: string;
    name: string;
    kind: string;
    start: number;
    end: number;
    signature: string;
    doc?: string;
    public: boolean;
  }[];
  imports: { from: string; to: string; line: number }[];
}

export function graphDocument({ snapshot, symbols, imports }: Codebase): GraphDocument {
  return {
    version: 1,
    files: [...snapshot.files.values()].map(({ path, language, role }) => ({ path, language: language ?? null, role })),
    symbols: symbols.map(({ id, path, name, kind, start, end, signature, doc, isPublic }) => (
      { id, path, name, kind, start, end, signature, doc, public: isPublic }
    )),
    imports: imports.map(({ from, to, line }) => ({ from, to, line })),
  };
}
