import { type Cite, citeLine } from "../../base/cite.ts";
import { linesOf } from "../../base/text.ts";
import { MalformedError } from "../../text/data/tree.ts";
import type { Tool } from "../types.ts";

/** One line of `go.mod` or `go.work`, with the verb of its block when it stands in one. */
export interface Directive {
  verb: string;
  words: string[];
  comment: string;
  cite: Cite;
}

const TOKEN = /\/\/.*|"[^"]*"|`[^`]*`|[()]|=>|(?:(?!\/\/|=>)[^\s()"`])+/g;

/** Reads the syntax that `go.mod` and `go.work` share. */
export function readDirectives(path: string, text: string): Directive[] {
  const directives: Directive[] = [];
  let block: { verb: string; line: number } | undefined;
  for (const [index, line] of linesOf(text).entries()) {
    const tokens: string[] = line.match(TOKEN) ?? [];
    const comment = tokens.at(-1)?.startsWith("//") ? tokens.pop()!.slice(2).trim() : "";
    if (tokens.length === 0) continue;
    if (tokens[0] === ")") {
      if (!block) throw new MalformedError(index + 1, 'a ")" closes no block');
      block = undefined;
    } else if (tokens[1] === "(") {
      if (block) break;
      if (tokens[2] !== ")") block = { verb: tokens[0], line: index + 1 };
    } else {
      const verb = block?.verb ?? tokens.shift()!;
      const words = tokens.map((token) => token.replace(/^["`]|["`]$/g, ""));
      directives.push({ verb, words, comment, cite: citeLine(path, index + 1) });
    }
  }
  if (block) throw new MalformedError(block.line, "a block is never closed");
  return directives;
}

/** The versions of Go that the `go` and `toolchain` lines ask for. */
export function goVersions(directives: readonly Directive[]): Tool[] {
  return directives.flatMap(({ verb, words: [version], cite }) => {
    if (verb === "go" && version) return { name: "go", version: `>=${version}`, cite };
    return verb === "toolchain" && version?.startsWith("go") ? { name: "go", version: version.slice(2), cite } : [];
  });
}
