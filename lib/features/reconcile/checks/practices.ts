/** Checks the constraints, patterns and debt of `tech.md`. A file without such a section is not asked for one. */

import type { Practice } from "../detect/practices.ts";
import { entryRemoval, missing } from "../edits.ts";
import { claimAt, findIn, isClaimed, statementsOf } from "../reading/claims.ts";
import type { ContextFile, Finding } from "../types.ts";

/** Practices that the file leaves out, and patterns that it lists and the code does not show. */
export function checkPractices(file: ContextFile, practices: readonly Practice[]): Finding[] {
  return practices.flatMap(({ section: role, mention, fact }): Finding[] => {
    const sections = file.document.sections.filter((section) => section.role === role);
    const mentions = statementsOf(file).flatMap((statement) => {
      const found = findIn(statement.passage, mention);
      return found ? { statement, found } : [];
    });
    if (fact) {
      if (mentions.length > 0 || sections.length === 0) return [];
      const titled = sections.filter(({ title }) => title.toLowerCase() === fact.label.toLowerCase());
      return [{ ...missing(file, [...titled, sections[0]], fact), domain: "dev" }];
    }
    // A constraint may be enforced where plumb cannot see, so only a pattern can be stale.
    return mentions.filter(({ statement: { passage }, found }) =>
      role === "patterns" && passage.entry && passage.section?.role === role && isClaimed(passage, found)
    ).map(({ statement, found }) => {
      const isShared = practices.some((other) => other.fact && other.mention.test(statement.passage.text));
      const edit = isShared ? undefined : entryRemoval(statement);
      const claim = claimAt(statement, found.start);
      return {
        ...claim,
        domain: "dev",
        issue: "Stale pattern",
        seedValue: found.value,
        detected: "(not detected)",
        edit,
      };
    });
  });
}
