/** A record's values are data, so prose that is quoted in one loses its Markdown. */

const MARKUP = new RegExp(
  [
    // Code, also with the role or the two backticks of reStructuredText. What it holds is kept as it is.
    /(?::[\w:]{1,20}:)?(?<!`)(?<ticks>`{1,3})(?!`)(?<code>.{1,300}?)(?<!`)\k<ticks>(?!`)/,
    /(?<![\w*])\*\*(?<bold>\p{L}(?:[^*]{0,300}[^\s*])?)\*\*(?![\w*])/u,
    // After a name, brackets are an index or type arguments: `Map[K](key)`.
    /(?<![\w\]])!?\[(?<label>[^[\]]{1,300})\]\([^\s()]{1,500}\)/,
  ].map(({ source }) => source).join("|"),
  "gu",
);

/** A sentence with its code spans, bold words and links as plain words. */
export function withoutMarkup(text: string | undefined): string | undefined {
  return text?.replace(MARKUP, (...match) => {
    const { code, bold, label } = match.at(-1) as Record<string, string | undefined>;
    return code ?? withoutMarkup(bold ?? label)!;
  });
}
