import type { Dialog } from "../base/ports.ts";
import { escapeForTerminal, type Terminal } from "./terminal.ts";

const LINE_FEED = 0x0a;

/** Questions go to stderr and answers come from stdin. What is shown goes to stdout, unless that is kept for JSON. */
export function openDialog(terminal: Terminal, { json }: { json: boolean }): Dialog {
  return {
    isInteractive: Deno.stdin.isTerminal() && Deno.stderr.isTerminal(),
    show(lines) {
      // The user must see what they are asked about, also when stdout goes to a file.
      const isSeen = Deno.stdout.isTerminal() || !Deno.stderr.isTerminal();
      if (!json) terminal.print(lines);
      if (json || !isSeen) terminal.say(lines.map((line) => `${escapeForTerminal(line)}\n`).join(""));
    },
    ask(question) {
      terminal.say(`${escapeForTerminal(question)} `);
      const answer = readLine();
      if (answer === undefined || !Deno.stdin.isTerminal()) terminal.say("\n");
      return answer;
    },
  };
}

/** A byte at a time, so that the next answer stays in a pipe. */
function readLine(): string | undefined {
  const bytes: number[] = [];
  const next = new Uint8Array(1);
  while (Deno.stdin.readSync(next)) {
    if (next[0] === LINE_FEED) return new TextDecoder().decode(Uint8Array.from(bytes));
    bytes.push(next[0]);
  }
  return bytes.length > 0 ? new TextDecoder().decode(Uint8Array.from(bytes)) : undefined;
}
