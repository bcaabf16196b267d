/** Rewrites what the Kotlin grammar cannot read. Every token that is kept stays on its line and at its offset. */

import { blank } from "../managed/reading.ts";

const CONSTRUCTOR_ON_ITS_OWN_LINE =
  /(?<=\bclass \w{1,200}(?:<[^\n]{0,200}>)?)\n(?:[ \t\n]|private|protected|internal|public|@\w{1,80}\b){0,200}constructor\(/g;
const DOLLARS_BEFORE_A_STRING = /(?<=[=(,\s])\${2,9}(?=")/g;
/** The grammar takes these for modifiers at the start of a statement, even where they are called. */
const MODIFIER_AS_A_NAME =
  /(?<=(?:\n[ \t]{0,80}|\{ ))(?:open|data|value|inner|expect|actual|annotation|operator|final|external|dynamic)(?=[(.])/g;
/** After a variable, the grammar takes a call of `get` for its getter. */
const GET_AS_A_CALL = /(?<=\n[ \t]{0,80})get(?=\((?!\s*\))| \{|<)/g;
/** The grammar reads `post<Login> {` as two comparisons. `partsOfCall` knows the parentheses by the text below them. */
const TYPE_BEFORE_A_LAMBDA =
  /(?<=(?:\n[ \t]{0,80}|[{;] | by )(?:\w{1,80}\.){0,4}[a-z]\w{0,80})<([A-Z][\w.]{0,200})>(?= \{)/g;
/** The grammar wants a line end or a semicolon after the last member of a class. */
const MEMBER_ON_ONE_LINE =
  /(\b(?:class|object|interface)\b[^\n{]{0,200}\{ (?:[a-z]{1,12} ){0,4}(?:fun|val|var) [^\n]{0,300}?[^\s;])((?: \}){1,8})$/gm;

/** The guard of a branch of `when` becomes a further condition. */
const GUARD =
  /^([ \t]{0,80})(else|!?i[sn] [^\n={}]{1,200}?|(?!return|throw)[\w."'-]{1,200}) if (?=(?:[^\n{};]|(?<=&&|\|\|)\n){1,300}->)/gm;
const CONTEXT = /\bcontext\((?:\s{0,40}\w{1,80}: |[A-Z])(?:[^()"=]|\([^()]{0,200}\)){0,400}\)(?=\s{1,80}[\w@(])/g;
const DECLARATION_AHEAD = /^\s+(?:@|(?:[a-z]+ ){0,6}(?:fun|val|var) )/;
/** An explicit backing field is written like a getter. */
const BACKING_FIELD = /(\bval \w{1,80}: [^\n={}]{1,200}\s{1,80})field(?= =|: [^\n=]{1,200}=)/g;
const SQUARE_DESTRUCTURING = /(\bva[lr] |\bfor \()\[([\w, ]{1,200})\]/g;
/** The grammar takes `make<Box>(size)` for two comparisons. It cannot once the type ends in `?`, or is `*`. */
const ONE_TYPE_ARGUMENT = /(?<!\bclass )\b([a-z]\w{0,80}<(?=\w>)|\w{1,80}<[\w.]{0,80}\w)\w(?=>\([^)])/g;

/** The context parameters of a declaration become an annotation, which marks their place. Those of a type just go. */
function withoutContext(context: string, offset: number, source: string): string {
  const end = offset + context.length;
  if (DECLARATION_AHEAD.test(source.slice(end, end + 200))) return `@ontext${blank(context.slice("context".length))}`;
  return /(?:[:(,] ?|= |suspend )$/.test(source.slice(Math.max(0, offset - 8), offset)) &&
      /^ \S/.test(source.slice(end, end + 2))
    ? blank(context)
    : context;
}

export function prepare(source: string): string {
  return source
    .replace(CONSTRUCTOR_ON_ITS_OWN_LINE, (gap) => `(${blank(gap.slice(0, -1))}`)
    .replace(GUARD, (all, indent, test) => test === "else" ? blank(all) : `${indent}${test},   `)
    .replace(ONE_TYPE_ARGUMENT, (_, start) => start.endsWith("<") ? `${start}*` : `${start}?`)
    .replace(CONTEXT, withoutContext)
    .replace(BACKING_FIELD, "$1get()")
    .replace(SQUARE_DESTRUCTURING, "$1($2)")
    .replaceAll("@all:", "@get:")
    .replace(MODIFIER_AS_A_NAME, (name) => `_${name.slice(1)}`)
    .replace(MEMBER_ON_ONE_LINE, (_, member, ends) => member + ends.replaceAll(" ", ";"))
    .replace(TYPE_BEFORE_A_LAMBDA, "($1)")
    .replace(GET_AS_A_CALL, "_et")
    .replace(DOLLARS_BEFORE_A_STRING, blank);
}
