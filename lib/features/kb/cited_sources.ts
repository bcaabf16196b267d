import type { Folder } from "../../base/ports.ts";
import { readManifest } from "./manifest_reader.ts";

/** The generated pages of a knowledge base, each with the files that it was drawn from. */
export function citedSources(knowledgeBase: Folder): { id: string; sources: string[] }[] {
  const entries = readManifest(knowledgeBase)?.baseline?.entries ?? [];
  return entries.map(({ id, source_hashes }) => ({ id, sources: Object.keys(source_hashes) }));
}
