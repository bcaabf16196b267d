/** Reads formatting and comment markers off source text, with a lexer that knows only strings and comments. */

import { citeLine } from "../../base/cite.ts";
import { clip, lineFinder, linesOf } from "../../base/text.ts";
import type { Mark, Statement, TextFacts } from "./types.ts";

// Each closer is optional, so that no opener is scanned from twice.
const SLASH_COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/;
const HASH_COMMENT = /#(?<![^\s;]#).*/;
const TRIPLE_QUOTED = /"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)/;
const BACKQUOTED = /`(?:[^`\\]|\\[^])*`?/;
const RAW = /`[^`]*`?/;
const RUST_STRING = /\bb?r(#*)"[^]*?(?:"\1|$)|"(?:[^"\\]|\\[^])*"?/;
const DOUBLE_QUOTED = /"(?:[^"\\\n]|\\.)*"?/;
const SINGLE_QUOTED = /'(?:[^'\\\n]|\\.)*'?/;
const CHARACTER = /'(?:[^'\\\n]|\\.)'/;
const ESCAPE = /\\./;

interface Lexicon {
  tokens: RegExp;
  /** Both kinds of quotes make a string. */
  choosesQuotes?: true;
  choosesSemicolons?: true;
}

const anyOf = (...parts: RegExp[]) => new RegExp(parts.map(({ source }) => source).join("|"), "g");
const SCRIPT: Lexicon = {
  tokens: anyOf(ESCAPE, SLASH_COMMENT, BACKQUOTED, DOUBLE_QUOTED, SINGLE_QUOTED),
  choosesQuotes: true,
  choosesSemicolons: true,
};
const BRACED: Lexicon = { tokens: anyOf(SLASH_COMMENT, TRIPLE_QUOTED, DOUBLE_QUOTED, CHARACTER) };
const LEXICONS: Record<string, Lexicon> = {
  Go: { tokens: anyOf(SLASH_COMMENT, RAW, DOUBLE_QUOTED, CHARACTER) },
  JavaScript: SCRIPT,
  PHP: { tokens: anyOf(SLASH_COMMENT, HASH_COMMENT, DOUBLE_QUOTED, SINGLE_QUOTED), choosesQuotes: true },
  Python: { tokens: anyOf(HASH_COMMENT, TRIPLE_QUOTED, DOUBLE_QUOTED, SINGLE_QUOTED), choosesQuotes: true },
  Ruby: { tokens: anyOf(HASH_COMMENT, DOUBLE_QUOTED, SINGLE_QUOTED), choosesQuotes: true },
  Rust: { tokens: anyOf(SLASH_COMMENT, RUST_STRING, CHARACTER) },
  Shell: { tokens: anyOf(HASH_COMMENT, DOUBLE_QUOTED, SINGLE_QUOTED) },
  Svelte: SCRIPT,
  TypeScript: SCRIPT,
  Vue: SCRIPT,
};

/** A string that could as well stand in the other quotes. */
const PLAIN_STRING = /^(["'])[^"'\\#$]*\1$/;
/** `XXX` and `HACK` are also words, so they must open the line or have a colon. */
const MARKER =
  /(?:(?:TODO|FIXME)(?<=(?:^|[\s/*#@(])\w{4,5})|\b(?:HACK|XXX)(?:(?=:)|(?<=^[\s/*#]{1,20}\w{3,4})))(?=[\s:(]|$).*/gm;
const OPENS_BLOCK = /(?:[{:]|\bdo|\bthen)$|^(?:def|class|module) [^,(]*(?:\(.*\))?$/;
/** Access labels and preprocessor lines are indented by rules of their own. */
const STANDS_ASIDE = /^(?:(?:public|protected|private):$|#(?:if|else|endif|define|include))/;
const STATEMENT = /^(?:export )?(?:import|const|let|var|return|throw)\b/;
const CONTINUATION = /^[.?:|&+*/=<>-]/;
const LONGEST_STATEMENT = 160;

/** The formatting of a file in a parsed language, its `TODO`s and its `go:generate` lines. */
export function readSourceText(path: string, text: string, language: string): TextFacts {
  const { tokens, choosesQuotes, choosesSemicolons } = LEXICONS[language] ?? BRACED;
  const lineOf = lineFinder(text);
  const quotes: Mark[] = [];
  const statements: Statement[] = [];
  const bare = text.replace(tokens, (token: string, ...rest: unknown[]) => {
    const offset = rest.at(-2) as number;
    const isComment = token[0] === "/" || token[0] === "#";
    if (isComment) statements.push(...statementsIn(token, (at) => citeLine(path, lineOf(offset + at))));
    // Markup attributes keep double quotes whatever the code around them does.
    else if (choosesQuotes && PLAIN_STRING.test(token) && !(choosesSemicolons && text[offset - 1] === "=")) {
      quotes.push({ value: token[0] === '"' ? "double" : "single", line: lineOf(offset) });
    }
    return (isComment ? "" : '"') + (token.includes("\n") ? token.replace(/[^\n]+/g, "") : "");
  });
  const lines = linesOf(bare);
  const marks = {
    "indent": commonest(indents(lines)),
    "quotes": commonest(quotes),
    "semicolons": choosesSemicolons && commonest(semicolons(lines)),
    "line width": longestLine(text),
  };
  return { marks: Object.fromEntries(Object.entries(marks).filter(([, mark]) => mark)), statements };
}

function statementsIn(comment: string, citeAt: (offset: number) => Statement["cite"]): Statement[] {
  const directive = /^\/\/go:generate (.+)/.exec(comment);
  if (directive) return [{ topic: "generate directive", text: clip(directive[1], LONGEST_STATEMENT), cite: citeAt(0) }];
  if (!/TODO|FIXME|HACK|XXX/.test(comment)) return [];
  return [...comment.matchAll(MARKER)].map(({ 0: line, index }) => ({
    topic: "marker",
    subject: /^[A-Z]+/.exec(line)![0],
    text: clip(line.replace(/\*\/$/, "").trimEnd(), LONGEST_STATEMENT),
    cite: citeAt(index),
  }));
}

/** The step into each block. Continuation lines are left out, as many styles indent them further. */
function indents(lines: readonly string[]): Mark[] {
  const steps: Mark[] = [];
  let opener: string | undefined;
  lines.forEach((line, index) => {
    const code = line.trim();
    if (code === "" || STANDS_ASIDE.test(code)) return;
    const margin = line.slice(0, line.length - line.trimStart().length);
    if (opener !== undefined && margin.length > opener.length) {
      const value = margin.endsWith("\t") ? "tabs" : `${margin.length - opener.length} spaces`;
      steps.push({ value, line: index + 1 });
    }
    opener = OPENS_BLOCK.test(code) ? margin : undefined;
  });
  return steps;
}

/** How each statement that fits on one line ends. */
function semicolons(lines: readonly string[]): Mark[] {
  return lines.flatMap((line, index) => {
    const code = line.trim();
    if (!STATEMENT.test(code)) return [];
    if (code.endsWith(";")) return { value: "always", line: index + 1 };
    const isWhole = /[\w")\]]$/.test(code) && !CONTINUATION.test(lines[index + 1]?.trimStart() || ".");
    return isWhole || /^import .*"$/.test(code) ? { value: "never", line: index + 1 } : [];
  });
}

function longestLine(text: string): Mark {
  let width = 0, line = 1;
  linesOf(text).forEach((content, index) => {
    const characters = content.length > width ? [...content].length : 0;
    if (characters > width) [width, line] = [characters, index + 1];
  });
  return { value: `${width}`, line };
}

function commonest(marks: readonly Mark[]): Mark | undefined {
  const groups = [...Map.groupBy(marks, ({ value }) => value).values()];
  return groups.sort((a, b) => b.length - a.length)[0]?.[0];
}
