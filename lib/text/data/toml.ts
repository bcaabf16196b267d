import { type AST, ParseError, parseTOML } from "toml-eslint-parser";
import type { Cite } from "../../base/cite.ts";
import { linesOf } from "../../base/text.ts";
import { MalformedError, Tree } from "./tree.ts";

/** Reads a TOML document. A table is cited at the first header or key that names it. */
export function readToml(path: string, text: string): Tree {
  const citeOf = ({ loc }: AST.TOMLNode): Cite => ({ path, start: loc.start.line, end: loc.end.line });

  function convert(node: AST.TOMLContentNode, cite = citeOf(node)): Tree {
    if (node.type === "TOMLArray") return new Tree(node.elements.map((item) => convert(item)), cite);
    if (node.type === "TOMLValue") {
      return new Tree(node.kind === "string" ? node.value : text.slice(...node.range), cite);
    }
    const table = new Tree(new Map(), cite);
    for (const pair of node.body) assign(table, pair);
    return table;
  }

  function assign(table: Tree, pair: AST.TOMLKeyValue): void {
    const keys = pair.key.keys.map((key) => key.type === "TOMLBare" ? key.name : key.value);
    const parent = tableAt(table, keys.slice(0, -1), citeOf(pair));
    (parent.content as Map<string, Tree>).set(keys.at(-1)!, convert(pair.value, citeOf(pair)));
  }

  const root = new Tree(new Map(), { path, start: 1, end: 1 });
  for (const node of parse(text).body[0].body) {
    if (node.type === "TOMLKeyValue") assign(root, node);
    else {
      const table = tableAt(root, node.resolvedKey, citeOf(node));
      for (const pair of node.body) assign(table, pair);
    }
  }
  return root;
}

function parse(text: string): AST.TOMLProgram {
  try {
    return parseTOML(text, { tomlVersion: "1.1" });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    const line = Math.min(error.lineNumber, linesOf(text).length);
    throw new MalformedError(line, `invalid TOML: ${error.message.toLowerCase()}`);
  }
}

/** The table below `keys`, made where it is missing. A number is a place in an array of tables. */
function tableAt(root: Tree, keys: readonly (string | number)[], cite: Cite): Tree {
  return keys.reduce<Tree>((parent, key, i) => {
    const fresh = new Tree(typeof keys[i + 1] === "number" ? [] : new Map(), cite);
    if (typeof key === "number") return parent.items[key] ??= fresh;
    const children = parent.content as Map<string, Tree>;
    if (!children.has(key)) children.set(key, fresh);
    return children.get(key)!;
  }, root);
}
