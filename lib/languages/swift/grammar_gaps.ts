/**
 * Rewrites what the grammar cannot read. Above all that is `#`: once its scanner has met a raw string, it misreads
 * that sign in every later file.
 */

const blank = (gap: string) => gap.replace(/[^\n]/g, " ");

const REWRITES: readonly [RegExp, (found: string) => string][] = [
  // All branches of a conditional are read.
  [/^[ \t]{0,200}#(?:if|elseif|else|endif|warning|error)\b.*/gm, blank],
  [/(?<![#"\w])(#{1,4})"""\n[^]{0,20000}?"""\1/g, (raw) => `"""${blank(raw.slice(3, -3))}"""`],
  [/(?<![#"\w])(#{1,4})".{0,1000}?"\1/g, (raw) => `"${blank(raw.slice(2))}"`],
  [/#(?:un)?available\([^()]{0,200}\)/g, (check) => `true${blank(check.slice(4))}`],
  [/#(?!!)/g, () => "_"],
  [/(?<=\bthrows)\([\w. ]{1,80}\)|\bnonisolated\((?:unsafe|nonsending)\)|@retroactive\b/g, blank],
  [/(?<=[:>] )(?:sending|isolated)(?= [A-Z(@[])/g, blank],
  [/(?<=\(|: )\(\)(?=[,)])/g, () => "_0"],
  [/@\w{1,80}\(\)/g, (attribute) => `${attribute.slice(0, -2)}  `],
];

/** The source as the grammar can read it. Every character keeps its offset. */
export function withoutGaps(source: string): string {
  return REWRITES.reduce((text, [pattern, rewrite]) => text.replace(pattern, rewrite), source);
}
