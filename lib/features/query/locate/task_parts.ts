/**
 * Splits a task into its title, prose and code, and drops what a template or a version dump put there. Tasks are often
 * pasted in part, or are no Markdown at all, so each line is judged by itself and by the fence that it stands in.
 */

export interface Parts {
  title: string;
  prose: string[];
  /** Lines of code and of a program's output. */
  code: string[];
}

const LONGEST_TITLE = 300;
const COMMENT = /<!--[^]*?(?:-->|$)/g;
const FENCE = /^\s*(?:```|~~~)[^`]*$/;
const CODE = /^(?: {4}|\t|\s*(?:>>>|\$ |In \[|Out ?\[|Traceback\b|at \S+ ?\(|File "))|[;{}]\s*$/;
const HEADING = /^\s*(?:#{1,6} .*|\*\*[^*]+\*\*:?\s*)$/;
const CHECKBOX = /^\s*[-*] \[[ xX]\]/;
/** `numpy: 1.2.3`, `- OS: Linux` or `attrs==19.1`. */
const VERSION =
  /^[\s*+|-]*[\w.()/@-]+(?: [\w.()/@-]+){0,3}(?: *[:=|]+|\s)[\s`*]*(?:[v^~]?\d+\.\d+\S*|None)(?:\s.{0,40})?$/;
const PLATFORM = /^[\s*+-]*(?:[\w.]+ ){0,2}(?:os|browser|platform|versions?|operating system)\**:/i;
/** The headings of the sections that describe the reporter's machine. */
const ABOUT_MACHINE =
  /\b(?:versions?|environment|operating system|system (?:info|details)|install)\b|^\W*information\b/i;
const LINK = /\bhttps?:\/\/[^\s)>\]"'`]+/g;

export function partsOf(text: string): Parts {
  const lines = text.replace(COMMENT, "").trim().split(/\r\n?|\n/);
  const isUntitled = lines.length > 1 && (FENCE.test(lines[0]) || lines[0].startsWith("Traceback"));
  const [first, ...rest] = isUntitled ? ["", ...lines] : lines;
  const parts: Parts = { title: first.slice(0, LONGEST_TITLE), prose: [first.slice(LONGEST_TITLE)], code: [] };
  let isFenced = false, isAboutMachine = false;
  // A line that is repeated counts once, so fences are told apart by their numbers.
  for (const line of new Set(rest.map((line, i) => FENCE.test(line) ? i : line))) {
    if (typeof line === "number") isFenced = !isFenced;
    else if (!isFenced && HEADING.test(line)) isAboutMachine = ABOUT_MACHINE.test(line);
    else if (!isBoilerplate(line, isAboutMachine)) {
      (isFenced || CODE.test(line) ? parts.code : parts.prose).push(line);
    }
  }
  return parts;
}

/** A link's words say where it leads, and nothing of the task. */
export function withoutLinks(text: string): string {
  return text.replace(LINK, " ");
}

function isBoilerplate(line: string, isAboutMachine: boolean): boolean {
  if (CHECKBOX.test(line) || PLATFORM.test(line)) return true;
  return line.length < 80 &&
    (VERSION.test(line) || (isAboutMachine && !/[(`]|error/i.test(line) && line.split(" ").length <= 10));
}
