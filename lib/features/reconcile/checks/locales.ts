/** Checks the languages and the maturity level of the localization file. */

import { distinctBy } from "../../../base/collections.ts";
import { languageName, type Localisation } from "../detect/locales.ts";
import { entryRemoval, missing } from "../edits.ts";
import { claimAt, isClaimed, statementsOf } from "../reading/claims.ts";
import type { ContextFile, Finding, Statement } from "../types.ts";
import { checkScore } from "./writing.ts";

const MATURITY = /\b(?:maturity|level)\b[^\d\n]{0,20}(?<value>[0-5])(?![\d.]\d)/i;
const LIST_LABEL = /^\s*(?:current selection|(?:(?:enabled|supported) )?(?:languages|locales))\s*:/i;
const LIST_TITLE = /\b(?:languages|locales)$/i;
/** A code that stands alone in a list, a cell or brackets, unlike the words `it` and `no`. */
const CODE =
  /(?<=(?:^|[,:|(/]|\band) {0,40})(?:[a-z]{2}|[A-Z]{2})(?:[-_][A-Za-z]{2,4})?(?= {0,40}(?:$|[,:|()/.]|[-–—] |and\b))/gm;
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const LANGUAGES = new Set(LETTERS.flatMap((a) => LETTERS.flatMap((b) => languageName(a + b) ?? [])));

/** Locales that the file lists and the code lacks or the other way round, and drift in the level. */
export function checkLocales(file: ContextFile, { locales, maturity }: Localisation): Finding[] {
  const lists = statementsOf(file).filter(({ passage: { text, entry, section } }) =>
    LIST_LABEL.test(text) || (entry && section?.role === "i18n-maturity" && !MATURITY.test(text))
  );
  const listed = lists.flatMap(languagesIn);
  const shipped = new Set(locales.map(({ label }) => label));
  // The language that the code is written in needs no catalogue.
  const stale = listed.filter(({ name, statement, range }) =>
    !shipped.has(name) && name !== "English" && isClaimed(statement.passage, range)
  ).map(({ name, statement, range }): Finding => {
    const edit = languagesIn(statement).length === 1 ? entryRemoval(statement) : undefined;
    const values = { seedValue: name, detected: "(not detected)" };
    return { ...claimAt(statement, range.start), domain: "writing", issue: "Stale pattern", ...values, edit };
  });
  const { sections } = file.document;
  const standard = sections.filter(({ role }) => role === "i18n-maturity");
  const [ofLanguages, ofLevel] = [true, false].map((wanted) =>
    standard.filter(({ title }) => LIST_TITLE.test(title) === wanted)
  );
  const unlisted = distinctBy(locales, ({ label }) => label).filter(({ label }) =>
    !listed.some(({ name }) => name === label)
  );
  const additions = unlisted.map((fact) => missing(file, [...ofLanguages, ...ofLevel], fact));
  const level = checkScore(file, MATURITY, maturity, "writing");
  if (!level && ofLevel.length > 0) additions.push(missing(file, ofLevel, maturity));
  return [...stale, ...level ?? [], ...additions.map((finding): Finding => ({ ...finding, domain: "writing" }))];
}

/** The languages that a passage names by code or in English. In a table, only the first two cells count. */
function languagesIn(statement: Statement) {
  const { passage } = statement;
  const text = passage.entry?.columns ? /^\|?[^|]*\|?[^|]*/.exec(passage.text)![0] : passage.text;
  const found = [...text.matchAll(CODE), ...text.matchAll(/\b[A-Z][a-z]+\b/g)].flatMap(({ index, 0: written }) => {
    const name = LANGUAGES.has(written)
      ? written
      : /^..(?:[-_]|$)/.test(written) && !/^[A-Z][a-z]$/.test(written) && languageName(written);
    const start = passage.start + index;
    return name ? { name, statement, range: { start, end: start + written.length } } : [];
  });
  return distinctBy(found, ({ name }) => name);
}
