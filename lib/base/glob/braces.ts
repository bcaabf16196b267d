/** Each pair of braces can double a glob, so writing them out may take only this many times its length. */
const MOST_GROWTH = 256;
/** An escape, a range such as `{1..3}`, a mark of a choice, or the text between those. */
const TOKEN = /\\.?|\{\w\.\.\w\}|[{,}]|[^\\{,}]+/gs;

/** The globs that `{a,b}` stands for, or undefined when they are too many. Braces without a comma are text. */
export function expandBraces(glob: string): string[] | undefined {
  if (!glob.includes("{")) return [glob];
  const tokens = glob.match(TOKEN)!, marks = marksOfChoices(tokens);
  let room = MOST_GROWTH * glob.length;
  const joined = (heads: string[], tails: string[]) => {
    const lengthOf = (texts: string[]) => texts.reduce((sum, { length }) => sum + length, 0);
    room -= lengthOf(heads) * tails.length + (lengthOf(tails) + tails.length) * heads.length;
    return room < 0 ? [] : heads.flatMap((head) => tails.map((tail) => head + tail));
  };

  const open: { before: string[]; options: string[][] }[] = [];
  let globs = [""], text = "";
  for (const [index, token] of tokens.entries()) {
    if (!marks.has(index)) {
      text += token.replace(/^\{(\w)\.\.(\w)\}$/, "[$1-$2]");
      continue;
    }
    if (text !== "") globs = joined(globs, [text]);
    if (token === "{") open.push({ before: globs, options: [] });
    else open.at(-1)!.options.push(globs);
    const closed = token === "}" ? open.pop() : undefined;
    globs = closed ? joined(closed.before, closed.options.flat()) : [""];
    text = "";
  }
  if (text !== "") globs = joined(globs, [text]);
  return room < 0 ? undefined : globs;
}

/** The indexes of the braces that pair up around a comma, and of those commas. */
function marksOfChoices(tokens: readonly string[]): Set<number> {
  const marks = new Set<number>(), open: number[][] = [];
  for (const [index, token] of tokens.entries()) {
    if (token === "{") open.push([index]);
    else if (token === ",") open.at(-1)?.push(index);
    else if (token === "}") {
      const inside = open.pop() ?? [];
      if (inside.length > 1) { for (const mark of [...inside, index]) marks.add(mark); }
    }
  }
  return marks;
}
