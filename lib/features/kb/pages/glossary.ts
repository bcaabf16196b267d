/** `glossary.md`: the project's terms in its own words. */

import { documentedTerms, explainedTypes } from "../../../analyses/glossary.ts";
import { sortedBy } from "../../../base/order.ts";
import { citeSymbol } from "../../../link/graph.ts";
import { type Page, records, type Row, section } from "../page.ts";
import { withoutMarkup } from "./markup.ts";
import type { PageSource } from "./source.ts";
import { Omissions } from "./tiers.ts";

const MOST_TERMS = 200;
const TYPES_SHOWN = { 1: 80, 2: 60, 3: 60 };

/** The page of terms. Each meaning is a quotation. */
export function glossaryPage({ codebase, tier }: PageSource): Page {
  const omissions = new Omissions(tier);
  const terms = documentedTerms(codebase).map(({ term, meaning, cite }): Row => ({
    term,
    meaning: withoutMarkup(meaning),
    cite,
  }));
  const types = explainedTypes(codebase);
  const shown = sortedBy(types.slice(0, TYPES_SHOWN[tier]), ({ qualifiedName }) => qualifiedName);
  const typeRows = shown.map((type): Row => ({
    term: type.qualifiedName,
    meaning: withoutMarkup(type.doc),
    cite: citeSymbol(type),
  }));
  const sections = [
    section("Defined in the documents", ...omissions.leading("terms", terms, MOST_TERMS)),
    section(
      "Defined in doc comments",
      records("terms", typeRows),
      ...omissions.note(
        "documented types",
        types.length - shown.length,
        `tier ${tier} shows the ${shown.length} most prominent`,
      ),
    ),
  ];
  return {
    type: "domain",
    id: "glossary",
    title: "Glossary",
    description: "The project's own terms, as its documents and doc comments define them.",
    covers: ["**"],
    related: [
      { id: "architecture", reason: "where the concepts live" },
      { id: "symbol-map", reason: "where each name is defined" },
    ],
    sections,
    omitted: omissions.all,
  };
}
