/** The shell commands that a file tells its reader to run. */

import type { Claim, ContextFile } from "../types.ts";
import { claimAt, isClaimed, isFactual, sectionName, statementsOf } from "./claims.ts";

/** One simple command. */
export interface ShellCommand {
  claim: Claim;
  words: string[];
  /** An earlier `cd` has moved it. */
  isElsewhere: boolean;
}

const SHELLS = new Set(["", "bash", "sh", "shell", "zsh", "console", "fish", "powershell"]);
const LONGEST_LINE = 500;

/** The commands in code spans and shell blocks, but for those that are ruled out or only examples. */
export function commandsIn(file: ContextFile): ShellCommand[] {
  const inline = statementsOf(file).flatMap((statement) =>
    statement.passage.quoted.filter((code) =>
      !code.isLink && code.value.includes(" ") && isClaimed(statement.passage, code)
    )
      .flatMap(({ start, value }) => commandsOf([{ claim: claimAt(statement, start), text: value }]))
  );
  const blocks = file.document.codeBlocks.filter((block) => SHELLS.has(block.language) && isFactual(block));
  return inline.concat(
    blocks.flatMap(({ lines, section }) =>
      commandsOf(
        lines.map(({ start, text }) => ({ claim: { file, offset: start, section: sectionName(section) }, text })),
      )
    ),
  );
}

function commandsOf(lines: { claim: Claim; text: string }[]): ShellCommand[] {
  let isElsewhere = false;
  return lines.filter(({ text }) => text.length <= LONGEST_LINE && !/❌|✗|# *(?:wrong|bad|don't|not\b)/i.test(text))
    .flatMap(({ claim, text }) =>
      text.replace(/(?:^|\s)(?:#|\/\/).*/, "").replace(/"[^"]*"|'[^']*'/g, '""').split(/&&|\|\||;|\s\|\s/).map(
        (part) => {
          const words = part.trim().replace(/^\$ /, "").replace(/^(?:[A-Z_]+=\S* )+/, "").split(/ {2,}|\t/)[0].split(
            " ",
          );
          isElsewhere ||= words[0] === "cd";
          return { claim, words, isElsewhere };
        },
      )
    );
}
