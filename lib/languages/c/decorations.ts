/**
 * Blanks the macros that decorate declarations: `API int open(void) NOEXCEPT`. No grammar can read them, and one file
 * does not tell what they expand to. They are known by their capitals, and by standing where no name or type can.
 */

import { withPlainArguments } from "./macro_calls.ts";
import { blank } from "./masking.ts";

/** A word of a declaration, with its `::` and `<…>`, and the parentheses after it. */
interface Term {
  word: string;
  start: number;
  end: number;
  parentheses?: string;
  /** It is the result type of a pointer to a function, as in `int (*compare)(…)`. */
  wrapsName?: boolean;
}

const LONGEST_HEAD = 3000;
const MACRO = /^(?:_*[A-Z][A-Z\d_]+|__[a-z]\w*|_[A-Z]\w*_)$/;
const ATTRIBUTE =
  /(?:^|_)(?:API|EXPORTS?|EXTERN|INLINE|CONSTEXPR\d*|NODISCARD|DEPRECATED|UNUSED|NORETURN|STATIC|WINAPI|CALLBACK|NAMESPACE|DECLS|attribute|declspec)(?:_|$)/;
const QUALIFIER =
  /^(?:static|extern|inline|const|volatile|constexpr|consteval|virtual|explicit|friend|mutable|typedef|typename|register|thread_local|noexcept|override|final|struct|class|union|enum|unsigned|signed|long|short|template|decltype|alignas|throw)\b/;
const SIZED = /^(?:unsigned|signed|long|short|decltype)$/;
const TYPE_KEYWORD = /^(?:class|struct|union|enum)$/;
const LABEL = /\b(?:public|protected|private)\s*:(?!:)/g;
/** A macro on a line of its own that brings its own semicolon, unless it gives the function below its result type. */
const MACRO_STATEMENT =
  /^[ \t]{0,80}[A-Z][A-Z\d_]{0,80} {0,20}\((?:[^(){};]|\([^(){};]{0,200}\)){0,500}\)(?=[ \t\f]{0,200}\n(?![a-z]\w{0,80}\()\s{0,2000}(?:\w|(?![^])))(?!\s{1,200}(?:const|noexcept)\s{0,80}[{;])/gm;
/** The `struct` of `parent_of(node, struct item, link)`. */
const TAG_AS_ARGUMENT = /(?<=[(,]\s{0,80})(?:struct|union)(?= \w{1,80},)/g;
const GRAMMAR_GAPS = [
  // A macro among the parts of a string: `"%" PRIu64 "\n"`.
  /(?<=·\s{1,80})[A-Z]\w*(?=\s{0,80}[·,;)])/g,
  // A macro as the last parameter of a template: `template <class T, ENABLE_IF(…)>`.
  /,\s{0,80}[A-Z][A-Z_]{1,80}\([^;{}]{0,400}?\)(?=>\s)/g,
  // The star of `new Node*[count]`.
  /(?<=\bnew [\w: ]{1,80})\*+(?=\[)/g,
  // The class of a pointer to a member: `void (Box::*open)()`.
  /(?<=\()\w{1,80}::(?=\*)/g,
];
/** `list_for_each(item, list) {` is read as a call, and a block. */
const LOOP_MACRO = /(\b\w{0,40}(?:each|EACH)\w{0,40} ?\((?:[^(){};]|\([^(){};]{0,200}\)){0,200}\))[ ](?=\s{0,80}\{)/g;

/** Masked code without directives, as the grammar can read it. */
export function withoutDecorations(code: string): string {
  /** For each open brace, whether declarations stand in it, as opposed to statements or values. */
  const holdsDeclarations = [true];
  const bare = [MACRO_STATEMENT, ...GRAMMAR_GAPS].reduce((text, gap) => text.replace(gap, blank), code);
  /** The offsets at which statements or values start and end, in turn. */
  const bounds = [0];
  const declared = bare.replace(/([^;{}]*)([;{}]|$)/g, (_, head: string, end: string, offset: number) => {
    const wasAmongDeclarations = holdsDeclarations.at(-1);
    const isDeclaration = holdsDeclarations.at(-1)! && head.replace(/\s+/g, "").length <= LONGEST_HEAD;
    const plain = isDeclaration ? withoutLabelled(head, end) : head.replace(TAG_AS_ARGUMENT, blank);
    if (end === "{") holdsDeclarations.push(isDeclaration && opensDeclarations(plain));
    else if (end === "}" && holdsDeclarations.length > 1) holdsDeclarations.pop();
    if (holdsDeclarations.at(-1) !== wasAmongDeclarations) bounds.push(offset + head.length);
    return plain + end;
  });
  const mended = bounds.map((from, position) => {
    const stretch = declared.slice(from, bounds[position + 1]);
    return position % 2 === 1 ? withPlainArguments(stretch) : stretch;
  }).join("");
  return mended.replace(LOOP_MACRO, (whole, loop: string, offset: number) => {
    const isIndented = /^\n?[ \t]{2}$|\t$/.test(mended.slice(Math.max(0, offset - 2), offset));
    return isIndented ? `${loop};` : whole;
  });
}

function opensDeclarations(head: string): boolean {
  const words = termsOf(head.replace(LABEL, "")).terms;
  if (words.some(({ word, parentheses }) => word === "enum" || (parentheses && !QUALIFIER.test(word)))) return false;
  if (head.trimEnd().endsWith("=")) return false;
  return words.some(({ word }) => TYPE_KEYWORD.test(word) || word === "namespace" || word === "extern");
}

/** Mends what stands before and after the last `public:`. */
function withoutLabelled(head: string, end: string): string {
  const label = [...head.matchAll(LABEL)].at(-1);
  if (!label) return withoutMacros(head, end);
  const after = head.slice(label.index + label[0].length);
  return withoutLabelled(head.slice(0, label.index), "}") + label[0] + withoutMacros(after, end);
}

function withoutMacros(head: string, end: string): string {
  if (!/[A-Z][A-Z\d_]|__/.test(head)) return head;
  const { terms, hasValue } = termsOf(head);
  const isUnfinished = (end === "}" || end === "") && !hasValue;
  const needed = isUnfinished ? [] : neededAmong(terms, end);
  let mended = head;
  for (const term of terms) {
    if (!isMacro(term)) continue;
    const written = head.slice(term.start, term.end);
    // `PUBLIC(char *) print(void)` gives its result type to a macro.
    const wrapsType = term === needed[1] && term.parentheses !== undefined;
    const kept = wrapsType
      ? written.replace(/^\w+\s*\(|\)$/g, blank)
      : needed.includes(term)
      ? written
      : blank(written);
    mended = mended.slice(0, term.start) + kept + mended.slice(term.end);
  }
  return mended.replace(/(?<=\(\s{0,4})(?:[A-Z_]{3,40}|__\w{1,20})(?= ?\*\s{0,4}\w+\)\s{0,40}\()/, blank);
}

function isMacro({ word }: Term): boolean {
  return MACRO.test(word);
}

/** The declared name and, if only a macro can be its type, that macro. */
function neededAmong(all: readonly Term[], end: string): (Term | undefined)[] {
  const keyword = all.findIndex(({ word }) => word === "namespace" || word === "using");
  if (keyword !== -1) return all.slice(keyword);
  const terms = all.filter(({ word }) => !QUALIFIER.test(word));
  const plain = terms.filter((term) => !isMacro(term));
  const callable = plain.find(({ parentheses }) => parentheses !== undefined);
  if (!callable && end === "{" && all.some(({ word }) => TYPE_KEYWORD.test(word)) && !terms.at(-1)?.parentheses) {
    return [terms.at(-1)];
  }
  const isSized = all.some(({ word }) => SIZED.test(word));
  const pointer = terms.find(({ wrapsName }) => wrapsName);
  if (pointer && pointer === (callable ?? pointer)) return [pointer];
  const isVariable = plain.length >= 2 || (plain.length === 1 && !isSized && terms.indexOf(plain[0]) > 0 &&
    terms.slice(0, terms.indexOf(plain[0])).some(({ word, parentheses }) => !parentheses && !ATTRIBUTE.test(word)));
  const names = terms.filter(({ word }) => !word.startsWith("__") || !ATTRIBUTE.test(word));
  const afterType = plain.length === 1 ? names[names.indexOf(plain[0]) + 1] : undefined;
  const name = callable ?? (isVariable ? plain.at(-1) : afterType?.parentheses ? afterType : names.at(-1));
  const before = terms.slice(0, name ? terms.indexOf(name) : 0);
  if (isSized || before.some((term) => !isMacro(term))) return [name];
  const canBeType = ({ word, parentheses }: Term) =>
    parentheses === undefined ? !ATTRIBUTE.test(word) : name === callable && /^\([a-z][\w\s*]*\)$/i.test(parentheses);
  return [name, before.findLast(canBeType)];
}

/** The terms of a declaration, up to its value, its bases or its second name. */
function termsOf(head: string): { terms: Term[]; hasValue: boolean } {
  const terms: Term[] = [];
  const token = /operator\b\s*(?:\(\)|[^(]*)|(?:::\s*)?~?\w+|::|->|[(<[=:,]/g;
  for (let match; (match = token.exec(head));) {
    const { 0: text, index: start } = match;
    const last = terms.at(-1);
    if (/^(?:[=:,]|->)$/.test(text)) return { terms, hasValue: true };
    if ("(<[".includes(text)) token.lastIndex = endOfGroup(head, start);
    const end = token.lastIndex;
    if (text === "(" && last && last.parentheses === undefined) {
      Object.assign(last, { end, parentheses: head.slice(start, end) });
    } else if (text === "(" && last) {
      last.wrapsName = last.parentheses!.includes("*");
    } else if (last?.end === start && (text === "<" || text.startsWith("::"))) {
      Object.assign(last, { end, word: head.slice(last.start, end) });
    } else if (!"(<[".includes(text)) terms.push({ word: text, start, end });
  }
  return { terms, hasValue: false };
}

function endOfGroup(text: string, start: number): number {
  const opener = text[start], closer = ")>]"["(<[".indexOf(opener)];
  for (let offset = start, depth = 0; offset < text.length; offset++) {
    if (text[offset] === opener) depth++;
    else if (text[offset] === closer && --depth === 0) return offset + 1;
  }
  return text.length;
}
