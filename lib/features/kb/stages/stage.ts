/** Runs one stage. What fails in it is recorded, and costs no other page. */

import { messageOf } from "../../../base/errors.ts";
import type { Page } from "../page.ts";
import type { Outline } from "../pages/outline.ts";
import { paginate } from "../paginate.ts";

/** A part of the work, and the pages that it owns. */
export interface Stage {
  name: string;
  /** By the id of the page that each builds, or `folder/*` where it builds one for each module. */
  builders: Readonly<Record<string, (outline: Outline) => Page | Page[]>>;
  /** Five to ten counted facts, a line each. */
  findings(outline: Outline): string[];
}

/** Something that a stage could not make. */
export interface StageFailure {
  stage: string;
  /** A file of the knowledge base, a glob of them, or a key of the stage's manifest. */
  missing: string;
  /** It may name paths of this machine, so it is shown and never stored. */
  reason: string;
}

/** What one stage has made, and what it could not. */
export class StageRun {
  /** Each page as the list of its parts. */
  readonly pages: Page[][] = [];
  readonly failures: StageFailure[] = [];
  findings: string[] = [];

  constructor(readonly stage: Stage, outline: Outline) {
    for (const [id, build] of Object.entries(stage.builders)) {
      const pages = this.attempt(`${id}.md`, () => [build(outline)].flat().map(paginate));
      for (const parts of pages ?? []) this.pages.push(parts);
    }
  }

  /** Counts the stage's findings. No page shows them, so only a run that reports on its stages does this. */
  count(outline: Outline): void {
    this.findings = this.attempt("key_findings", () => this.stage.findings(outline)) ?? [];
  }

  /** The result of `work`. If it throws, `missing` is recorded as such. */
  attempt<T>(missing: string, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.failures.push({ stage: this.stage.name, missing, reason: messageOf(error) });
    }
  }
}
