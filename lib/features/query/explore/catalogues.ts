/** Follows a message that a user saw through the catalogue of translations, to the code that asks for its key. */

import { isProductCode } from "../../../files/types.ts";
import type { Graph } from "../../../link/graph.ts";
import { wordsOf } from "../matching.ts";

interface Place {
  path: string;
  line: number;
}

const CATALOGUE = /(?:^|\/)(?:lang|languages|locales?|i18n|l10n|intl|messages|translations)[/._]/i;
/** Only one language is searched, since all of them together can outweigh the code. */
const ENGLISH = /[/._]en(?:[-_]US)?[/.]|\/messages\.properties$/;
const ENTRY = /^\s*["']?([\w.-]+)["']?\s*(?:=>|[:=])\s*(.{8,300})$/;
const PLACEHOLDER = /%?\{+[^{}]*\}+|%\w|:[a-z]\w+/g;
/** Fewer words than this stand in a question by chance. */
const FEWEST_WORDS = 4;
const MOST_USES = 8;

/** The lines of product code that name the key of a message which `question` has word for word. */
export function usesOfMessagesIn(graph: Graph, question: string): Place[] {
  const said = phraseOf(question);
  const catalogues = [...graph.snapshot.files.keys()].filter((path) => CATALOGUE.test(path) && ENGLISH.test(path));
  const keys = catalogues.flatMap((path) => graph.snapshot.text(path)?.split(/\r?\n/) ?? []).flatMap((line) => {
    const [, key, message] = ENTRY.exec(line) ?? [];
    const pieces = message?.split(PLACEHOLDER).map(phraseOf).filter((piece) => piece.trim() !== "") ?? [];
    const isSaid = pieces.every((piece) => said.includes(piece)) && wordsOf(pieces.join("")).length >= FEWEST_WORDS;
    return isSaid ? key : [];
  });
  return [...new Set(keys)].flatMap((key) => {
    const uses = graph.wordsNamed(key.slice(key.lastIndexOf(".") + 1))
      .filter(({ path }) => !catalogues.includes(path) && !isTranslation(graph, path));
    return uses.length > MOST_USES ? [] : uses;
  });
}

function isTranslation({ snapshot }: Graph, path: string): boolean {
  return CATALOGUE.test(path) || !isProductCode(snapshot.files.get(path)!);
}

function phraseOf(text: string): string {
  return ` ${wordsOf(text).join(" ")} `;
}
