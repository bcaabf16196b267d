/** Rewrites the syntax that is newer than the grammar. Every character keeps its offset. */

/** `new(value)`. The grammar takes only a type after that name, and any value after another. */
const NEW_OF_VALUE =
  /\bnew\((?=\s*(?:[-\d"'`&!]|(?!(?:struct|func|interface|chan)\b)[\w.[\]]{1,200}(?:\s?[({+\-/%=!|&>]| [*<] )))/g;
const METHOD_TYPE_PARAMETERS = /^(func \([^()\n]{1,200}\) \w{1,200})(\[[^()\n]{1,300}\])(?=\()/gm;

export function withoutGaps(source: string): string {
  return source.replace(NEW_OF_VALUE, "neW(")
    .replace(METHOD_TYPE_PARAMETERS, (_, head, list) => head + " ".repeat(list.length));
}
