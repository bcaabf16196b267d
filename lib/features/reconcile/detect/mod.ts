import type { Codebase } from "../../../analyses/codebase.ts";
import { once } from "../../../base/collections.ts";
import type { Repository } from "../../../base/ports.ts";
import { type Design, detectDesign } from "./design.ts";
import { detectLocalisation, type Localisation } from "./locales.ts";
import { Names } from "./names.ts";
import { detectPractices, type Practice } from "./practices.ts";
import { detectStack, type Stack } from "./stack.ts";
import { detectWriting, type Writing } from "./writing.ts";

/** What the code shows. Each detector runs once, when a context file first calls for it. */
export interface Detection {
  codebase: Codebase;
  stack(): Stack;
  names(): Names;
  practices(): Practice[];
  design(): Design;
  writing(): Writing;
  localisation(): Localisation;
}

/** The detectors of a codebase. */
export function detect(repository: Repository, codebase: Codebase): Detection {
  const { snapshot } = codebase;
  const stack = once(() => detectStack(codebase));
  return {
    codebase,
    stack,
    names: once(() => new Names(repository, snapshot)),
    practices: once(() => detectPractices(snapshot)),
    design: once(() => detectDesign(snapshot)),
    writing: once(() => detectWriting(snapshot)),
    localisation: once(() => detectLocalisation(snapshot, stack())),
  };
}
