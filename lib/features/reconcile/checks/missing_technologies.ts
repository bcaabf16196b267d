/** Finds the technologies that `tech.md` and `integrations.md` should list, and the section for each. */

import { distinctBy } from "../../../base/collections.ts";
import { integrationFacts, slotFacts, type Stack } from "../detect/stack.ts";
import { missing } from "../edits.ts";
import { POLICY } from "../policy.ts";
import { mentionsIn } from "../reading/mentions.ts";
import type { Section } from "../reading/sections.ts";
import type { ContextFile, Finding } from "../types.ts";

/** What `tech.md` and `integrations.md` should list and do not. `known` holds what other findings already bring in. */
export function missingTechnologies(file: ContextFile, stack: Stack, known: readonly Finding[]): Finding[] {
  const named = new Set(mentionsIn(file).map(({ technology }) => technology.name));
  const isNew = ({ name }: { name: string }) =>
    !named.has(name) &&
    !known.some(({ issue, detected }) => issue === "Contradiction" && `${detected} `.startsWith(`${name} `));
  const { sections } = file.document;
  if (file.kind === "integrations") {
    return integrationFacts(stack).filter(isNew).map((fact) => ({
      ...missing(file, integrationSections(sections, fact.label), fact),
      domain: "product",
    }));
  }
  if (file.kind !== "tech") return [];
  return distinctBy(slotFacts(stack), ({ name }) => name).filter(isNew).map((fact) => ({
    ...missing(file, stackSections(sections, fact.slot.section), fact),
    domain: "dev",
  }));
}

/** The subsection of that title, else the stack's own section. */
function stackSections(sections: readonly Section[], title: string): Section[] {
  const standard = sections.filter(({ role }) => role === "current-stack" || role === "frameworks");
  const key = (text: string) => text.toLowerCase().replace(/[^a-z]/g, "");
  const titled = standard.filter((section) => key(section.title).startsWith(key(title).slice(0, 4)));
  const isLayer = (section: Section) => /^(?:back|front|mobile|infra)/.test(key(section.title));
  const whole = standard.filter((section) => !isLayer(section) && (section.parent?.depth ?? 1) === 1);
  return titled.length > 0
    ? titled
    : [...whole.filter(({ depth }) => depth > 1), ...whole.filter(({ depth }) => depth === 1)];
}

function integrationSections(sections: readonly Section[], label: string): Section[] {
  const standard = sections.filter(({ role }) => role === "external-tools");
  const isTitled = (wanted: string) => ({ title }: Section) => title.toLowerCase() === wanted.toLowerCase();
  const general = standard.filter((section) =>
    section.parent?.role !== section.role &&
    !Object.values(POLICY.integrations).some((other) => isTitled(other)(section))
  );
  return [
    ...standard.filter(isTitled(label)),
    ...general,
    ...sections.filter(({ depth }) => depth === 1 && sections.length === 1),
  ];
}
