/** Tells the output of a minifier from written code that has a long line. */

const LONG_LINE = 500;
const FEW_LINES = 10;
/** Past these, a line costs a parser too much memory, whoever wrote it. */
const LONGEST_LINE = 1_000_000;
const LONGEST_CODE = 10_000;
/** What is long without being code: a string, such as the path of an icon, or an image in a style sheet. */
const LITERAL = /"[^"\\]*(?:\\.[^"\\]*)*"?|'[^'\\]*(?:\\.[^'\\]*)*'?|`[^`]*`?|url\(data:[^)]*/g;
/** Where people put a space or a line break, and minifiers none. */
const TIGHT_JOINT = /;[^\s;]|\)\{|\}[\w$.#]|=>\S|[\w$)],[a-z_$]+[=(.]/gi;
const FEWEST_JOINTS = 4;
const MOST_CHARACTERS_PER_JOINT = 200;
const SOURCE_MAP = /^\/[/*]# sourceMappingURL=/m;

/** Whether the text has very long lines, in few lines or throughout, and those are packed with code. */
export function looksMinified(text: string, lines: number): boolean {
  if (lines >= FEW_LINES && text.length / lines <= LONG_LINE) return false;
  const long = text.split("\n").filter((line) => line.length > LONG_LINE);
  return long.length > 0 && (SOURCE_MAP.test(text) || long.some(isPacked));
}

function isPacked(line: string): boolean {
  if (line.length > LONGEST_LINE) return true;
  const code = line.replace(LITERAL, '""');
  if (code.length > LONGEST_CODE) return true;
  const joints = code.match(TIGHT_JOINT)?.length ?? 0;
  return joints >= Math.max(FEWEST_JOINTS, code.length / MOST_CHARACTERS_PER_JOINT);
}
