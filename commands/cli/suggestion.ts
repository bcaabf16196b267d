import { likeness, spellingOf } from "../../lib/features/query/matching.ts";

/** ` (did you mean X?)` for the known words that are most like a mistyped one, or nothing when none is like it. */
export function suggestion(typed: string, known: readonly string[]): string {
  const query = spellingOf(typed);
  if (query.letters.length < 2) return "";
  const scores = known.map((word) => likeness(query, spellingOf(word)));
  const best = Math.max(...scores);
  return best > 0 ? ` (did you mean ${known.filter((_, index) => scores[index] === best).join(" or ")}?)` : "";
}
