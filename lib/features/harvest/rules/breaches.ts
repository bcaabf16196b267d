/** Resolves a rule on the graph and finds the code that breaks it. A rule that nothing breaks yields nothing. */

import type { Codebase } from "../../../analyses/codebase.ts";
import { citeLine } from "../../../base/cite.ts";
import { sortedBy } from "../../../base/order.ts";
import { clip } from "../../../base/text.ts";
import { shieldQuote } from "../../../guard/shield.ts";
import type { Candidate } from "../candidate.ts";
import { type InspectedCode, isDeliberate } from "../detectors/inspected_code.ts";
import { bareName, moduleNamed, targetNamed } from "../names.ts";
import type { Lens } from "../pointers.ts";
import { POLICY } from "../policy.ts";
import { covers, pointerAt, ships, type Site, siteOf, subjectOf, symbolAt } from "../site.ts";
import type { Rule } from "./read.ts";
import { coversAllCalls, type Mention, mentionsOfOutsider, mentionsOfTarget, withoutScheme } from "./references.ts";

const LONGEST_QUOTE = 200;
const VERDICTS: Record<Rule["type"], string> = {
  banned: "which the docs forbid",
  restricted: "which the docs reserve for other code",
  replaced: "which the docs have replaced",
};

/** A candidate for each place that breaks a rule of `doc`. */
export function breachesOf(inspected: InspectedCode, doc: Lens, rule: Rule): Candidate[] {
  const stated = `${doc.path}#L${rule.line} says "${clip(shieldQuote(rule.quote), LONGEST_QUOTE)}"`;
  return rule.banned.filter(coversAllCalls).flatMap((written) => {
    const name = `\`${bareName(written)}\``;
    const breaches = mentionsAgainst(inspected.codebase, doc, rule, written)
      .filter(({ path, line }) => ships(inspected.codebase, path) && !isDeliberate(inspected, citeLine(path, line)));
    return sortedBy(breaches, ({ path }) => path, ({ line }) => line).map(({ path, line, verb }) => {
      const pointer = pointerAt(inspected.codebase, path, line);
      return {
        ...POLICY.types[rule.type],
        title: `${subjectOf(pointer)} ${verb} ${name}, ${VERDICTS[rule.type]}`,
        pointer,
        evidence: [`${stated}; ${path}#L${line} ${verb} ${name}`],
        theme: `Keep the rule about ${name}`,
      };
    });
  });
}

function mentionsAgainst(codebase: Codebase, doc: Lens, rule: Rule, written: string): Mention[] {
  const scope = sitesNamed(codebase, rule, rule.scope), allowed = sitesNamed(codebase, rule, rule.allowed);
  if (scope.length < rule.scope.length || (rule.type === "restricted" && allowed.length === 0)) return [];
  const mayBeModule = rule.isAboutImports && mentionsOfOutsider(codebase, written).length === 0;
  const target = targetNamed(codebase, written) ?? (mayBeModule ? moduleNamed(codebase, written) : undefined);
  const isAmbiguous = !target &&
    codebase.symbolsNamed(bareName(written)).some(({ owner, isLocal }) => !owner && !isLocal);
  if (isAmbiguous || (!target && mayBeMereWord(codebase, rule, written))) return [];
  const exempt = target ? [...allowed, siteOf(target)] : allowed;
  const wrappers = [written, ...rule.allowed].map((name) => bareName(name).split(".").at(-1));

  const mentions = target ? mentionsOfTarget(codebase, target) : mentionsOfOutsider(codebase, written);
  // All code may use `print`, so a remark on it under some heading holds only for the code that the doc is about.
  const reach = scope.length > 0 ? scope : !target && rule.isTopical ? doc.pointers.map(({ site }) => site) : undefined;

  return mentions.filter(({ path, line }) => {
    const isIn = (site: Site) => covers(site, citeLine(path, line));
    // The replacement has to call the original somewhere, and it takes its name: `Clock.sleep` for `time.sleep`.
    const isWrapper = rule.type !== "restricted" && wrappers.includes(symbolAt(codebase, path, line)?.name ?? "");
    return (reach?.some(isIn) ?? true) && !exempt.some(isIn) && !isWrapper;
  });
}

/** In "Servers: use `serverUrl`, not `url`", `url` is more likely a field than the standard module. */
function mayBeMereWord({ externalImports }: Codebase, { isTopical, isAboutImports }: Rule, written: string): boolean {
  return isTopical && !isAboutImports && /^[a-z]+$/.test(written) &&
    externalImports.some(({ name, isStandard }) => isStandard && withoutScheme(name) === written);
}

/** What imports is a module, even where a function shares its name. */
function sitesNamed(codebase: Codebase, { isAboutImports }: Rule, names: readonly string[]): Site[] {
  return names.flatMap((name) => (isAboutImports && moduleNamed(codebase, name)) || (targetNamed(codebase, name) ?? []))
    .map(siteOf);
}
