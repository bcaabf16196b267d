/** Rewrites what the Kotlin grammar cannot read. Every token that is kept stays on its line and at its offset. */

const CONSTRUCTOR_ON_ITS_OWN_LINE =
  /(?<=\bclass \w{1,200}(?:<[^\n]{0,200}>)?)\n(?:[ \t\n]|private|protected|internal|public|@\w{1,80}\b){0,200}constructor\(/g;
const DOLLARS_BEFORE_A_STRING = /(?<=[=(,\s])\${2,9}(?=")/g;
/** The grammar takes these for modifiers at the start of a statement, even where they are called. */
const MODIFIER_AS_A_NAME =
  /(?<=(?:\n[ \t]{0,80}|\{ ))(?:open|data|value|inner|expect|actual|annotation|operator|final|external)(?=[(.])/g;
/** The grammar wants a line end or a semicolon after the last member of a class. */
const MEMBER_ON_ONE_LINE =
  /(\b(?:class|object|interface)\b[^\n{]{0,200}\{ (?:[a-z]{1,12} ){0,4}(?:fun|val|var) [^\n]{0,300}[^\s;]) \}$/gm;

function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

export function prepare(source: string): string {
  return source
    .replace(CONSTRUCTOR_ON_ITS_OWN_LINE, (gap) => `(${blank(gap.slice(0, -1))}`)
    .replace(MODIFIER_AS_A_NAME, (name) => `_${name.slice(1)}`)
    .replace(MEMBER_ON_ONE_LINE, "$1;}")
    .replace(DOLLARS_BEFORE_A_STRING, blank);
}
