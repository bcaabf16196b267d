/** What a task or bug report asks about. */

import { stemmer } from "stemmer";
import { wordsOf } from "../matching.ts";
import { isWholeTerm, termsOf, wholeTerm } from "./terms.ts";

export interface Task {
  /** Its words, without those that any task might have. */
  words: string[];
  /** The identifiers that it spells out. */
  identifiers: string[];
  /** Neighbouring words run together, as a file's or folder's name might have them. */
  phrases: string[];
  /** The words of a leading `area:` or `fix(area):`. */
  area: string[];
  /** What looks like the path of a file, as in a stack trace. */
  paths: string[];
  isAboutTests: boolean;
}

/** Code rarely says "fix" or "should", so by rarity alone these words would count the most. */
const FILLER = new Set(
  `a about add after again all allow also always an and any are as at avoid be because been before better both bug bugfix
  but by can cannot change chore correct correctly could do does doesn don during each enhancement ensure even feat
  feature fix for from has have how i if implement improve in incorrect instead into introduce is isn issue it its just
  let make may more my need no not now of on only or our perf please prevent properly refactor remove should simplify so
  some still support than that the their them then there these they this to too unnecessary up us use was we what when
  where whether which while why will with without work would wrong you`.split(/\s+/).map(stemmer),
);
const AREA = /^(?:\[[^\]]{1,30}\]\s*)?(?:\w+\(([^()]{1,60})\)!?|([\w./, -]{1,40})):/;
const PATH = /[\w@./\\-]{1,200}\.[a-z]{1,6}\b/g;
const LONGEST_TASK = 20_000;

export function readTask(written: string): Task {
  const text = written.slice(0, LONGEST_TASK).trim();
  const terms = termsOf(text);
  const plain = wordsOf(text);
  const [, scope, prefix] = AREA.exec(text) ?? [];
  const identifiers = distinct(terms.filter(isWholeTerm));
  const pairs = plain.slice(1).map((word, i) => [plain[i], word])
    .filter((pair) => pair.every((word) => !FILLER.has(stemmer(word))));
  return {
    words: distinct(terms.filter((term) => !isWholeTerm(term) && !FILLER.has(term))),
    identifiers,
    phrases: distinct([...pairs, ...plain.map((word) => [word])].map(wholeTerm)).filter((it) =>
      !identifiers.includes(it)
    ),
    area: distinct(termsOf(scope ?? prefix ?? "").filter((term) => !FILLER.has(term))),
    paths: distinct(text.match(PATH) ?? []).map((path) => path.replaceAll("\\", "/").replace(/^\.\//, "")),
    isAboutTests: /\b(?:tests?|specs?|flaky)\b/i.test(text),
  };
}

function distinct(items: readonly string[]): string[] {
  return [...new Set(items)];
}
