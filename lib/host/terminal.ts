import type { Count, Progress } from "../workspace/progress.ts";
import { attempt, codeOf } from "./file_errors.ts";

/** Characters that move the cursor, start an escape sequence or reorder what is shown. */
const UNSAFE = /[^\P{Cc}\t]|[\p{Bidi_Control}\u2028\u2029]/gu;
const CLEAR_LINE = "\r\x1b[K";
const COLOURS = { error: 31, warning: 33, note: 36 };
const REDRAW_MILLISECONDS = 80;
const BAR_WIDTH = 24;

/** One line of text that can do nothing to a terminal. The escapes are JSON's, so JSON keeps its meaning. */
export function escapeForTerminal(line: string): string {
  return line.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Results on stdout; progress, warnings and errors on stderr. Every line is escaped, since it may quote a repository. */
export class Terminal implements Progress {
  readonly #isQuiet: boolean;
  readonly #isInteractive = Deno.stderr.isTerminal();
  #shownStep?: { name: string; at: number };

  constructor({ quiet }: { quiet: boolean }) {
    this.#isQuiet = quiet;
  }

  print(lines: string[]): void {
    this.#clearStep();
    const text = lines.map((line) => `${escapeForTerminal(line)}\n`).join("");
    attempt("standard output", () => writeAll(Deno.stdout, text));
  }

  /** Text for the user that is no result, such as a question. It must be escaped already. */
  say(text: string): void {
    this.#clearStep();
    writeAll(Deno.stderr, text);
  }

  step(name: string, count?: Count): void {
    if (this.#isQuiet || !this.#isInteractive) return;
    const at = performance.now();
    if (this.#shownStep?.name === name && at - this.#shownStep.at < REDRAW_MILLISECONDS) return;
    this.#shownStep = { name, at };
    writeAll(Deno.stderr, CLEAR_LINE + (count ? `${name} ${bar(count)}` : `${name}…`));
  }

  /** Something to know about a result that is as it should be. */
  note(message: string): void {
    if (!this.#isQuiet) this.#report("note", [message]);
  }

  warn(message: string): void {
    if (!this.#isQuiet) this.#report("warning", [message]);
  }

  error(...lines: string[]): void {
    this.#report("error", lines);
  }

  #report(level: keyof typeof COLOURS, lines: string[]): void {
    this.#clearStep();
    const label = this.#isInteractive && !Deno.noColor ? `\x1b[1;${COLOURS[level]}m${level}\x1b[0m` : level;
    writeAll(Deno.stderr, `${label}: ${lines.map(escapeForTerminal).join("\n")}\n`);
  }

  #clearStep(): void {
    if (this.#shownStep) writeAll(Deno.stderr, CLEAR_LINE);
    this.#shownStep = undefined;
  }
}

function bar({ done, total, share = done / total }: Count): string {
  return `[${"=".repeat(Math.floor(BAR_WIDTH * share)).padEnd(BAR_WIDTH)}] ${done}/${total}`;
}

/** A reader that has gone, as `head` does, is no error. */
function writeAll(stream: { writeSync(bytes: Uint8Array): number }, text: string): void {
  const bytes = new TextEncoder().encode(text);
  try {
    for (let written = 0; written < bytes.length;) written += stream.writeSync(bytes.subarray(written));
  } catch (error) {
    if (codeOf(error) !== "EPIPE") throw error;
  }
}
