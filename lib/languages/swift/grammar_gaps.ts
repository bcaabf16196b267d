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
  [/\bdo throws\b(?:\([\w. ]{1,80}\))?/g, (head) => `do${blank(head.slice(2))}`],
  // Before the brace of a statement, `await` makes the grammar expect a closure.
  [/\bawait(?<=\b(?:if|while|switch) [^{\n]{0,200}await)/g, blank],
  [/\btry(?<=\b(?:if|while|switch) try)(?= )/g, blank],
  [/@storageRestrictions\([^()]{0,200}\)/g, blank],
  [/\binit(?=(?:\(\w{1,80}\))? \{)(?<=\bvar [^{}]{1,200}\{\s{1,400}init)/g, () => "set "],
  [/(?<=\bthrows)\([\w. ]{1,80}\)|\bnonisolated\((?:unsafe|nonsending)\)|@retroactive\b/g, blank],
  [/(?<=[:>] )(?:sending|isolated)(?= [A-Z(@[])/g, blank],
  [/\b(?:nonisolated(?= (?:struct|class|enum|protocol|extension|final|[A-Z]))|isolated(?= deinit))/g, blank],
  [
    /\b(?:consume|copy|unsafe|discard)(?<=(?:[=(,{] ?|\b(?:return|try|await|in|if|guard|switch) {1,12}|^ *)\w+)(?= (?!in\b|as\b|is\b|else\b|where\b)[a-zA-Z_])/gm,
    blank,
  ],
  [
    /@(?:MainActor|preconcurrency|unchecked|unsafe)(?<=^[^(\n]{0,200}\b(?:extension|struct|class|enum|actor) [^{(\n]{1,200}[:,] @\w+)/gm,
    blank,
  ],
  [/@isolated\(any\)|~(?=Copyable|Escapable)/g, blank],
  // Generics over integers, and arrays of a fixed size.
  [/let(?<=[<,] ?let)(?= \w+: Int[,>])|\d+ of (?<=\[\d+ of )/g, blank],
  [/<\d+(?<=\b[A-Z]\w*<\d+)(?=[,>])/g, (count) => `<${"_".repeat(count.length - 1)}`],
  // A raw identifier keeps its text, which is read from the source.
  [
    /`(?<=\b(?:func|struct|case|let|var) `)[^`\n]{1,200}`/g,
    (name) => name.replace(/[^\w`]/g, "_").replace(/^`\d/, "`_"),
  ],
  [/(?<=\(|: )\(\)(?=[,)])/g, () => "_0"],
  [/@\w{1,80}\(\)/g, (attribute) => `${attribute.slice(0, -2)}  `],
];

/** The source as the grammar can read it. Every character keeps its offset. */
export function withoutGaps(source: string): string {
  return REWRITES.reduce((text, [pattern, rewrite]) => text.replace(pattern, rewrite), source);
}
