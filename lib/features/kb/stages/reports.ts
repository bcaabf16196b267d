/** What `dissect --manifests` prints. The launcher loads this, so it imports no analysis. */

import { yamlBlock } from "../yaml.ts";
import type { StageManifest } from "./contract.ts";

/** What the scout tells the other stages. */
export type ReconBrief = {
  project: string;
  counts: Record<string, number>;
  languages: { name: string; lines: number }[];
  sampling_tier: number;
  modules: { id: string; root: string; kind: string; files: number }[];
  entry_points: { name: string; kind: string; path: string }[];
};

export interface StageReports {
  recon_brief: ReconBrief;
  /** In the order of their phases. */
  manifests: StageManifest[];
}

/** The reports as the lines of separate YAML documents. */
export function formatStageReports({ recon_brief, manifests }: StageReports): string[] {
  return [...yamlBlock("recon_brief", recon_brief), ...manifests.flatMap((m) => ["---", ...yamlBlock("manifest", m)])];
}
