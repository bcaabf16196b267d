/** The table of the graph's formats. */

import type { Codebase } from "../../analyses/codebase.ts";
import { type GraphDocument, graphDocument } from "./document.ts";
import * as dot from "./dot.ts";
import * as graphml from "./graphml.ts";
import * as mermaid from "./mermaid.ts";
import { type Level, networkOf } from "./network.ts";

const WRITERS = { mermaid, dot, graphml };

export type Format = "json" | keyof typeof WRITERS;

/** The graph in a format other than JSON. */
export interface GraphText {
  format: Format;
  level: Level;
  lines: string[];
}

/** JSON holds every level at once, and gains nodes and edges only if one is asked for. The others default to modules. */
export function exportGraph(codebase: Codebase, format: Format, level?: Level): GraphDocument | GraphText {
  if (format === "json") return { ...graphDocument(codebase), graph: level && networkOf(codebase, level) };
  const network = networkOf(codebase, level ?? "module");
  return { format, level: network.level, lines: WRITERS[format].write(network) };
}
