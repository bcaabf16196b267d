/** Every analysis: those of one file, which are made while it is linked, and those of the whole codebase. */

import { distinctBy } from "../base/collections.ts";
import { isProductCode } from "../files/types.ts";
import type { Family } from "../languages/linking.ts";
import type { Evaluator } from "../link/evaluator.ts";
import type { FileLinks } from "../link/link_file.ts";
import type { Unit } from "../link/units.ts";
import type { Analysis } from "./analysis.ts";
import { CLI_COMMANDS } from "./commands/mod.ts";
import { publicApiOf } from "./entry_points.ts";
import { Lookup } from "./lookup.ts";
import { MODELS } from "./models/mod.ts";
import { patternSitesIn } from "./patterns/mod.ts";
import { FileShapes } from "./patterns/shapes.ts";
import { qualitySitesIn } from "./practices/mod.ts";
import type { FileFindings } from "./results.ts";
import { ROUTES } from "./routes/mod.ts";
import { ENVIRONMENT } from "./settings/mod.ts";

const OF_ALL_FAMILIES = [ROUTES, ENVIRONMENT, CLI_COMMANDS, MODELS] as Analysis[];
const TRAITS = distinctBy(OF_ALL_FAMILIES.flatMap(({ traits }) => traits), ({ name }) => name);

/** Each after those whose results it takes as inputs. */
export function analysesOf(families: readonly Family[]): Analysis[] {
  return [...families.map(publicApiOf), ...OF_ALL_FAMILIES];
}

/** `evaluator` has just made the `links`, and the file's body is open. */
export function analyseFile(
  unit: Unit,
  links: FileLinks,
  evaluator: Evaluator,
): { traits: string[]; findings: FileFindings } {
  const lookup = new Lookup(evaluator);
  const file = lookup.snapshot.files.get(unit.path)!;
  const patterns = isProductCode(file) ? patternSitesIn(new FileShapes(unit, links, lookup)) : undefined;
  return {
    findings: { quality: qualitySitesIn(unit, lookup), patterns },
    traits: TRAITS.filter(({ test }) => test(unit, lookup)).map(({ name }) => name),
  };
}
