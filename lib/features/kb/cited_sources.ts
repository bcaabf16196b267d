import { InputError } from "../../base/errors.ts";
import { withoutExtension } from "../../base/paths.ts";
import type { Folder } from "../../base/ports.ts";
import { readManifest } from "./manifest_reader.ts";
import { type Anchor, readAnchors } from "./notes/anchors.ts";

/** The pages of a knowledge base, each with the files that it was drawn from or, if it is a note, that it cites. */
export function citedSources(knowledgeBase: Folder): { id: string; sources: string[] }[] {
  const entries = readManifest(knowledgeBase)?.baseline?.entries ?? [];
  const notes = Map.groupBy(soundAnchors(knowledgeBase), ({ note }) => withoutExtension(note));
  return [
    ...entries.map(({ id, source_hashes }) => ({ id, sources: Object.keys(source_hashes) })),
    ...notes.entries().map(([id, anchors]) => ({ id, sources: anchors.map(({ to }) => to.replace(/#L\d+-L.*/, "")) })),
  ];
}

/** Damage is for `verify` to report, and stops no query. */
function soundAnchors(knowledgeBase: Folder): Anchor[] {
  try {
    return readAnchors(knowledgeBase);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}
