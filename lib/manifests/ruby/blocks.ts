import type { Cite } from "../../base/cite.ts";
import { linesOf } from "../../base/text.ts";
import type { Statement } from "../readers/statements.ts";

const LONGEST_LINE = 4000;
const DEEPEST = 100;

/**
 * The statements of a Gemfile, gemspec or Rakefile. A block is the lines that are indented below a `do`, which unlike
 * counting `end` needs no knowledge of Ruby's other constructs.
 */
export function readRubyStatements(path: string, source: string): Statement[] {
  const statements: Statement[] = [];
  let open: { head: Statement; indent: number }[] = [];
  for (const { text, indent, cite } of joinedLines(path, source)) {
    open = open.filter((block) => block.indent < indent).slice(0, DEEPEST);
    const statement = { text, within: open.map(({ head }) => head), cite };
    statements.push(statement);
    if (/\bdo(?: \|[^|]*\|)?$/.test(text)) open.push({ head: statement, indent });
  }
  return statements;
}

/** Without comments. A line that ends in a comma or an opening bracket goes on in the next. */
function joinedLines(path: string, source: string): { text: string; indent: number; cite: Cite }[] {
  const joined: ReturnType<typeof joinedLines> = [];
  let isInComment = false;
  for (const [index, written] of linesOf(source).entries()) {
    if (/^=(?:begin|end)\b/.test(written)) isInComment = written.startsWith("=begin");
    const text = written.slice(0, LONGEST_LINE).replace(/("[^"]*"|'[^']*')|#.*/g, "$1").trim();
    if (isInComment || text === "") continue;
    const last = joined.at(-1);
    if (last && last.text.length < LONGEST_LINE && /[,([\\]$/.test(last.text)) {
      last.text += ` ${text}`;
      last.cite.end = index + 1;
    } else joined.push({ text, indent: written.search(/\S/), cite: { path, start: index + 1, end: index + 1 } });
  }
  return joined;
}

/** The names in `:a, "b"` or `%w[a b]`. */
export function namesIn(text: string): string[] {
  const words = /%[wi][[({]([^\])}]*)/.exec(text)?.[1].trim().split(/\s+/);
  return words ??
    [...text.matchAll(/(?<![\w:]):(\w+)|["']([\w./-]+)["']/g)].map(([, symbol, string]) => symbol ?? string);
}

/** The version requirements among the arguments that come before the first option. */
export function requirementsIn(text: string): string | undefined {
  const positional = text.split(/,\s*(?:\w+:\s|:\w+\s*=>)|\s(?:if|unless)\s/, 1)[0];
  const found = [...positional.matchAll(/["']((?:[~<>=!]{1,2} ?)?\d[\w.]*)["']/g)];
  return found.map(([, requirement]) => requirement).join(", ") || undefined;
}
