/** How people word a question about code, as against how the code words the same thing. */

import { termsOf } from "../locate/terms.ts";

/** These words ask, and say nothing of what is asked about. Code rarely has them, so by rarity they would count the most. */
const ASKING =
  /(?<![\w.`"'/-])(?:happens?|decide[ds]?|determine[ds]?|explain|exactly|actually|click(?:s|ed)?|works?|who|me|says?|gets?(?= from)|(?:front|back)end|database(?=\W*$))(?![\w`"'(/-]|\.\w)/g;

/** A request's method and host would match every getter, and words that the application has never heard of. */
const BEFORE_PATH = /\b(?:GET|POST|PUT|PATCH|DELETE) +(?=\/|http)|\bhttps?:\/\/[^\s/]+/g;

/** The everyday verbs of code that mean about the same. */
const SYNONYMS = [
  "verify validate check ensure enforce",
  "delete remove destroy",
  "create insert generate",
  "calculate compute",
  "save store persist",
  "fetch load retrieve",
  "login signin authenticate",
  "signup register",
  "prune purge cleanup",
  "throttle limit",
].map(termsOf);

export function subjectOf(question: string): string {
  return question.replace(ASKING, " ").replace(BEFORE_PATH, " ");
}

export function synonymsOf(term: string): string[] {
  return SYNONYMS.find((group) => group.includes(term)) ?? [];
}
