/** What detectors find in a linked codebase. Most questions need none of it, so each part is found when first asked for. */

import type { Problem } from "../base/cite.ts";
import { once } from "../base/collections.ts";
import { findCliCommands } from "./cli/mod.ts";
import { findEnvironment } from "./environment/mod.ts";
import type { Survey } from "./linker/survey.ts";
import { findModels } from "./models/mod.ts";
import { findQuality } from "./quality/mod.ts";
import { findRoutes } from "./routes/mod.ts";
import type { Codebase } from "./types.ts";

type Linked = Pick<Codebase, "snapshot" | "facts" | "catalog" | "entryPoints">;

export class Findings {
  readonly #linked: Linked;
  readonly #survey: Survey;

  constructor(linked: Linked, survey: Survey) {
    this.#linked = linked;
    this.#survey = survey;
  }

  readonly #routing = once(() =>
    findRoutes(this.#survey.origins.evaluator, this.#linked.snapshot, this.#linked.catalog)
  );
  readonly #environment = once(() => findEnvironment(this.#survey, this.#linked.facts));
  readonly #cliCommands = once(() => findCliCommands(this.#survey, this.#linked.entryPoints));
  readonly #models = once(() => findModels(this.#survey, this.#linked.facts));
  readonly quality: Codebase["quality"] = once(() => findQuality(this.#survey, this.#linked));

  get routes(): Codebase["routes"] {
    return this.#routing().routes;
  }

  get env(): Codebase["env"] {
    return this.#environment().env;
  }

  get dynamicEnv(): Codebase["dynamicEnv"] {
    return this.#environment().dynamicEnv;
  }

  get cliCommands(): Codebase["cliCommands"] {
    return this.#cliCommands();
  }

  get models(): Codebase["models"] {
    return this.#models();
  }

  get problems(): Problem[] {
    const unread = [...this.#linked.facts].flatMap(([path, { problems }]) =>
      problems.map((problem) => ({ path, ...problem }))
    );
    const misencoded = [...this.#linked.snapshot.files.values()].flatMap(({ path, encodingProblem }) =>
      encodingProblem ? { path, ...encodingProblem } : []
    );
    return [...misencoded, ...unread, ...this.#routing().problems];
  }
}
