import type { StackSource } from "../../catalog/stack/own.ts";
import { isProductCode } from "../../snapshot/types.ts";
import type { Survey } from "../linker/survey.ts";
import { findErrors } from "./errors.ts";
import { findSignals } from "./signals.ts";
import { findTestCases } from "./test_cases.ts";
import type { Quality } from "./types.ts";

/** Surveys the product code for errors, logging and known APIs, and the tests for their cases. */
export function findQuality(survey: Survey, source: StackSource): Quality {
  const product = survey.units.filter(({ path }) => isProductCode(source.snapshot.files.get(path)!));
  return {
    errors: findErrors(survey, product),
    ...findSignals(survey, product),
    testCases: findTestCases(survey, source),
  };
}
