import { isProductCode } from "../../files/types.ts";
import type { Unit } from "../../link/units.ts";
import type { Lookup } from "../lookup.ts";
import { errorSitesIn } from "./error_sites.ts";
import { TEST_RULES } from "./policy.ts";
import { signalsIn } from "./signals.ts";
import { testCasesIn } from "./test_cases.ts";
import type { QualitySites } from "./types.ts";

/** Reads a file of the product for errors, logging and known APIs, and any file for its tests. */
export function qualitySitesIn(unit: Unit, lookup: Lookup): QualitySites {
  const isProduct = isProductCode(lookup.snapshot.files.get(unit.path)!);
  return {
    errors: errorSitesIn(unit, lookup, isProduct),
    ...isProduct ? signalsIn(unit, lookup) : { signals: [], logCalls: [] },
    testCases: testCasesIn(unit, lookup).map((test) => ({ ...test, rule: TEST_RULES.indexOf(test.rule) })),
  };
}
