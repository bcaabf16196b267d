/** Code that may misbehave. */

import { citeLine } from "../../base/cite.ts";
import { POLICY } from "../policy.ts";
import { pointerAt, symbolAt } from "../site.ts";
import { calleeAt, type Finding, isDeliberate, shapeFor, type Survey } from "./survey.ts";

/** What the syntax tree showed by itself. */
export function syntaxFlaws(survey: Survey, path: string): Finding[] {
  return (survey.inspections.get(path)?.flaws ?? []).flatMap(({ detector, observed, start, end }) => {
    const cite = { path, start, end };
    // A chain of branches is long, and the comments in it are about the branches.
    if (isDeliberate(survey, detector === "repeated-condition" ? citeLine(path, start) : cite)) return [];
    return [{ detector, observed, cite, pointer: pointerAt(survey.codebase, path, start) }];
  });
}

/** Calls of an async function whose result nobody takes. */
export function droppedPromises(survey: Survey, path: string): Finding[] {
  const { bareCalls = [], functions = [] } = survey.inspections.get(path) ?? {};
  const isPython = survey.codebase.snapshot.files.get(path)?.language === "Python";
  return bareCalls.flatMap((call) => {
    const callee = calleeAt(survey, path, call);
    const shape = callee && shapeFor(survey, callee);
    const cite = citeLine(path, call.line);
    if (!shape?.isAsync || shape.isDecorated || isDeliberate(survey, cite)) return [];
    // A promise runs unawaited, which is fine if it handles its errors or a callback starts it. A coroutine does not.
    const caller = functions.findLast(({ start, end }) => start <= call.line && call.line <= end);
    const owner = symbolAt(survey.codebase, path, call.line);
    const couldAwait = caller?.isAsync || (owner?.kind === "function" && shapeFor(survey, owner) === caller);
    if (!isPython && (shape.catches || !couldAwait)) return [];
    const observed = `calls async \`${call.name}\` without awaiting it${isPython ? ", so it never runs" : ""}`;
    return [{ detector: "dropped-promise", observed, cite, pointer: pointerAt(survey.codebase, path, call.line) }];
  });
}

/** Go calls whose `error` result nobody takes. Assigning it to `_` is the way to say that this is meant. */
export function droppedErrors(survey: Survey, path: string): Finding[] {
  if (survey.codebase.snapshot.files.get(path)?.language !== "Go") return [];
  return (survey.inspections.get(path)?.bareCalls ?? []).flatMap((call) => {
    const cite = citeLine(path, call.line);
    const canFail = /\) (?:error|\([^()]*\berror\))$/.test(calleeAt(survey, path, call)?.signature ?? "");
    if (!canFail || POLICY.cleanup.test(call.name) || isDeliberate(survey, cite)) return [];
    const observed = `ignores the error that \`${call.name}\` returns`;
    return [{ detector: "swallowed-error", observed, cite, pointer: pointerAt(survey.codebase, path, call.line) }];
  });
}
