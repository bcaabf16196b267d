import { memoize, memoizeWeakly } from "../../base/collections.ts";
import { covers, type Site } from "../site.ts";
import { droppedErrors, droppedPromises, syntaxFlaws } from "./bug_risk.ts";
import { deepNesting, longParameterLists } from "./elegance.ts";
import { importCycles, passThroughs } from "./roundaboutness.ts";
import { clones, unusedPrivates } from "./simplification.ts";
import type { Finding, Survey } from "./survey.ts";

/** Each looks at one file. */
const DETECTORS: readonly ((survey: Survey, path: string) => Finding[])[] = [
  syntaxFlaws,
  droppedPromises,
  droppedErrors,
  clones,
  unusedPrivates,
  passThroughs,
  importCycles,
  deepNesting,
  longParameterLists,
];

const findingsByFile = memoizeWeakly((survey: Survey) =>
  memoize((path: string) => DETECTORS.flatMap((detect) => detect(survey, path)))
);

/** All that the detectors see within a site. */
export function findingsAt(survey: Survey, site: Site): Finding[] {
  return [...new Set(site.cites.map(({ path }) => path))].flatMap(findingsByFile(survey))
    .filter(({ cite }) => covers(site, cite));
}
