/** One segment of a glob against one name: `*`, `?`, `[a-c]`, `[!a-c]`, `[[:digit:]]` and escapes. */

export type NameTest = (name: string) => boolean;

/** One character: of these ranges of code points, or of none of them. */
interface CharacterSet {
  isNegated: boolean;
  ranges: [from: number, to: number][];
}

const STAR = null;
type Token = string | CharacterSet | typeof STAR;

const ANY_CHARACTER: CharacterSet = { isNegated: true, ranges: [] };
/** Each two characters are a range. */
const NAMED_SETS = new Map(Object.entries({
  alnum: "09AZaz",
  alpha: "AZaz",
  blank: "  \t\t",
  cntrl: "\0\x1f\x7f\x7f",
  digit: "09",
  graph: "!~",
  lower: "az",
  print: " ~",
  punct: "!/:@[`{~",
  space: "  \t\r",
  upper: "AZ",
  xdigit: "09AFaf",
}));
const PLAIN = /\\.|[^\\*?[]+|./suy;
const MEMBER = /\[:(?<set>[a-z]{5,6}):\]|\\?(?<from>.)(?:-(?!\])\\?(?<to>.))?/suy;

/** Brackets also stand for themselves, as in `app/[id]`. */
export function nameTest(segment: string): NameTest {
  if (!/[*?[\\]/.test(segment)) return (name) => name === segment;
  const asGlob = testOf(tokensOf(segment, { readsSets: true }));
  if (!segment.includes("[")) return asGlob;
  const asTyped = testOf(tokensOf(segment, { readsSets: false }));
  return (name) => asGlob(name) || asTyped(name);
}

function testOf(tokens: Token[] | undefined): NameTest {
  if (!tokens) return () => false;
  const last = tokens.at(-1), ending = typeof last === "string" ? last : "";
  if (tokens.length === 2 && tokens[0] === STAR && ending !== "") return (name) => name.endsWith(ending);
  return (name) => name.endsWith(ending) && matches(tokens, name);
}

/** What stands between two stars has a fixed length, so its first match is the best: only the last star ever gives. */
function matches(tokens: readonly Token[], name: string): boolean {
  let index = 0, offset = 0, afterStar = -1, starEnd = 0;
  while (index < tokens.length || offset < name.length) {
    const token = tokens[index];
    if (token === STAR) {
      afterStar = ++index;
      starEnd = offset;
      if (index === tokens.length) return true;
      continue;
    }
    const length = token === undefined ? 0 : lengthMatched(token, name, offset);
    if (length > 0) {
      index++;
      offset += length;
    } else if (afterStar < 0 || starEnd === name.length) return false;
    else {
      index = afterStar;
      offset = starEnd += lengthMatched(ANY_CHARACTER, name, starEnd);
    }
  }
  return true;
}

function lengthMatched(token: string | CharacterSet, name: string, offset: number): number {
  if (typeof token === "string") return name.startsWith(token, offset) ? token.length : 0;
  const point = name.codePointAt(offset);
  if (point === undefined || token.ranges.some(([from, to]) => from <= point && point <= to) === token.isNegated) {
    return 0;
  }
  return point > 0xffff ? 2 : 1;
}

function tokensOf(segment: string, { readsSets }: { readsSets: boolean }) {
  const tokens: Token[] = [];
  for (let offset = 0; offset < segment.length;) {
    if (readsSets && segment[offset] === "[") {
      const found = setAt(segment, offset + 1);
      if (!found) return undefined;
      tokens.push(found.set);
      offset = found.end;
      continue;
    }
    PLAIN.lastIndex = offset;
    const [text] = PLAIN.exec(segment)!, last = tokens.at(-1);
    offset += text.length;
    if (text === "?") tokens.push(ANY_CHARACTER);
    else if (text !== "*") {
      const literal = text.replace(/^\\(?=.)/s, "");
      if (typeof last === "string") tokens[tokens.length - 1] = last + literal;
      else tokens.push(literal);
    } else if (last !== STAR) tokens.push(STAR);
  }
  return tokens;
}

/** The set that starts behind a bracket. Its first member may be a closing bracket. */
export function setAt(segment: string, start: number): { set: CharacterSet; end: number } | undefined {
  const set: CharacterSet = { isNegated: segment[start] === "!" || segment[start] === "^", ranges: [] };
  MEMBER.lastIndex = start + Number(set.isNegated);
  do {
    const member = MEMBER.exec(segment)?.groups;
    if (!member) return undefined;
    // As in git, a range that runs backwards holds its first character.
    const ends = member.set ? NAMED_SETS.get(member.set) : member.from.repeat(3) + (member.to ?? member.from);
    if (ends === undefined) return undefined;
    const points = Array.from(ends, (character) => character.codePointAt(0)!);
    for (let at = 0; at < points.length; at += 2) set.ranges.push([points[at], points[at + 1]]);
  } while (segment[MEMBER.lastIndex] !== "]");
  return { set, end: MEMBER.lastIndex + 1 };
}
