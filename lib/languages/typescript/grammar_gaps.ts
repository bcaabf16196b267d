/**
 * Valid TypeScript that the grammar rejects, and that would cost the definitions around it. Each piece is overwritten
 * with something of the same length that parses. Names are read from the text as written, so they keep their spelling.
 */

type Mend = (piece: string, offset: number, source: string) => string;

const blank = (piece: string) => piece.replace(/[^\n]/g, " ");
const asName = (piece: string) => "_".repeat(piece.length);

const COMMENT_OR_BLANK = /^\s*(?:$|\/\/|\/?\*)/;
const ENDS_A_TYPE = /(?:[\w\])}'"]|(?<!=)>)\s*$/;

const GAPS: readonly [RegExp, Mend][] = [
  // `export type * from "x"`, `import defer * as x from "x"`, `import source x from "x"` and `import.defer("x")`.
  [/type(?<=^export type)(?= \*)/gm, blank],
  [/(?:defer|source)(?<=^import \w+)(?= \*| [\w$]+ from\b)/gm, blank],
  [/\.(?:defer|source)(?<=\bimport\.\w+)(?=\()/g, blank],
  // The attributes in `export * from "x" with { type: "json" }`.
  [/(?:with|assert)(?<=\bfrom ?["'][^"'\n]{1,200}["'] ?\w+) ?\{[^{}]{0,200}\}/g, blank],
  // The variance in `interface Box<in out T>`.
  [/(?:in out|in|out) (?<=[<,]\s{0,20}[a-z ]{3,7})(?=[A-Z]\w*\s{0,20}(?:[,>]|extends |= ))/g, blank],
  // `using` and `await using` declare as `const` does.
  [
    /(?:await )?using(?<=(?:^|[;{}(])[ \t]{0,80}[a-z ]{5,11})(?= [\w$]+(?: ?[=:]| of ))/gm,
    (it) => "const".padEnd(it.length),
  ],
  [/accessor(?<=\baccessor)(?= [#\w$]+[?!]? ?(?:[:=;}]|$))/gm, blank],
  // Properties that are named as modifiers are, and those at the start of a line that are taken for an operator.
  [/\b(?:abstract|accessor)(?=\??:)/g, asName],
  [/in(?<=^[ \t]{1,80}in)(?=(?:stanceof)?(?:[\d_$][\w$]*)?\??:)/gm, asName],
  // `import("x").Box<T>`, `import("x").Box[]` and `f<typeof import("x")>()`. See `inlineImport`.
  [/\bimport\((["'])[^"'\n]{1,200}\1\)(?=(?:\.[A-Z][\w$]*)+(?:<|\[\])|>\(\))/g, asName],
  // Without a semicolon, the `<` of a generic call signature is read as type arguments to the line before.
  [
    /[ \t](?=<(?:\n|(?:const )?[A-Z]\w*(?: extends | = |,|>\()))(?<=^[ \t]{1,41})/gm,
    (space, offset, source) => ENDS_A_TYPE.test(codeLineAbove(source, offset)) ? ";" : space,
  ],
];

export function mendGrammarGaps(written: string): string {
  return GAPS.reduce(
    (source, [gap, mend]) => source.replace(gap, (piece, ...rest) => mend(piece, rest.at(-2), source)),
    written,
  );
}

/** The specifier of an `import("x")` that was overwritten with a name. */
export function inlineImport(name: string): string | undefined {
  return name.startsWith("import(") ? name.slice('import("'.length, -2) : undefined;
}

/** The end of the nearest line above `offset` that holds code. */
function codeLineAbove(source: string, offset: number): string {
  const above = source.slice(Math.max(0, offset - 2000), offset).split("\n");
  return above.findLast((line) => !COMMENT_OR_BLANK.test(line))?.slice(-40) ?? "";
}
