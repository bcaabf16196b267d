import { type Cite, citeLine } from "../../base/cite.ts";
import { linesOf } from "../../base/text.ts";
import { MalformedError, Tree } from "./tree.ts";

/** Reads INI as Python's `configparser` does. Each value is the list of its lines that are not blank. */
export function readIni(path: string, text: string): Tree {
  const sections = new Map<string, Tree>();
  let keys: Map<string, Tree> | undefined;
  let open: { lines: Tree[]; cite: Cite; indent: number } | undefined;
  for (const [index, raw] of linesOf(text).entries()) {
    const line = raw.trim(), indent = raw.length - raw.trimStart().length, cite = citeLine(path, index + 1);
    if (line === "" || /^[#;]/.test(line)) continue;
    if (open && indent > open.indent) {
      open.lines.push(new Tree(line, cite));
      open.cite.end = cite.end;
    } else if (line.startsWith("[") && line.includes("]")) {
      keys = new Map();
      open = undefined;
      sections.set(line.slice(1, line.lastIndexOf("]")).trim(), new Tree(keys, cite));
    } else {
      const separator = line.search(/[=:]/);
      if (!keys || separator === -1) throw new MalformedError(cite.start, 'expected "[section]" or "key = value"');
      const first = line.slice(separator + 1).trim();
      open = { lines: first ? [new Tree(first, cite)] : [], cite: { ...cite }, indent };
      keys.set(line.slice(0, separator).trim().toLowerCase(), new Tree(open.lines, open.cite));
    }
  }
  return new Tree(sections, citeLine(path, 1));
}
