import { posixWord, powerShellWord } from "../base/shell.ts";

/** Text as one word of a command line, for the usual shell of this system. */
export function shellWord(text: string): string {
  return Deno.build.os === "windows" ? powerShellWord(text) : posixWord(text);
}
