/**
 * Lets regular expressions read C without being misled by comments and strings. Masking and blanking keep every
 * offset, so what is found or changed in the masked text applies to the source.
 */

/** A comment is masked by white space, the inside of a string by something that is not. */
const IN_COMMENT = "\f";
const IN_STRING = "·";

const COMMENT_OR_STRING =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|\b(?:u8|[uUL])?R"([^\s()\\]{0,16})\([^]*?(?:\)\1"|$)|"(?:[^"\\\n]|\\[^])*"?|(?<![\da-fA-F])'(?:[^'\\\n]|\\.){1,10}'/g;

export function mask(source: string): string {
  return source.replace(COMMENT_OR_STRING, (it) => (it[0] === "/" ? IN_COMMENT : IN_STRING).repeat(it.length));
}

/** Puts back the comments and strings that were not blanked, and the line ends within those that were. */
export function unmask(masked: string, source: string): string {
  const restored = masked.replace(/[\f·]+/g, (run, offset) => source.slice(offset, offset + run.length));
  let offset = 0;
  return source.split("\n").map(({ length }) => restored.slice(offset, (offset += length + 1) - 1)).join("\n");
}

/** Masked text without its code. Comments and line ends stay. */
export function blank(masked: string): string {
  return masked.replace(/\S/g, " ");
}
