/**
 * Parses a file and feeds its nodes to the language's visitors.
 *
 * The nodes come from one `descendantsOfType`, which walks the tree inside WebAssembly: it is as fast as a query, has
 * no query to compile at start-up, and needs no stack however deep the tree.
 */

import { Language, type Node, Parser, type Range } from "web-tree-sitter";
import runtime from "web-tree-sitter/web-tree-sitter.wasm" with { type: "bytes" };
import { memoize, once } from "../../base/collections.ts";
import { FileError } from "../../base/errors.ts";
import type { CodeFacts } from "../facts.ts";
import { FactBuilder } from "./builder.ts";
import { Fragments } from "./fragments.ts";
import { lineOf, spanOf } from "./nodes.ts";
import type { Grammar, Syntax } from "./syntax.ts";
import { windowsOf } from "./window.ts";

export interface ParseRequest {
  path: string;
  source: string;
  syntax: Syntax;
  /** Parse only the first and last lines. */
  truncate: boolean;
  /** Asked now and then while parsing, which stops when it says yes. */
  isOverdue(): boolean;
}

export interface ParseResult {
  code: CodeFacts;
  problem?: { line: number; reason: string };
}

/** In WebAssembly's pages of 64 KB: 32 MB to 512 MB. Unchecked, 60 KB of `a<a<a<…` take Java's grammar 2 GB. */
const MEMORY = { initial: 512, maximum: 8192 };

/** A visitor may take time in proportion to a node's depth, so the deadline holds for the visits too. */
const NODES_BETWEEN_CHECKS = 64;
const TOO_SLOW = "parsing it took too long";

const startRuntime = once(() =>
  Parser.init({ wasmBinary: runtime, wasmMemory: new WebAssembly.Memory(MEMORY), printErr: () => {} })
);

const parserFor = memoize(async (grammar: Grammar) => {
  const [{ default: wasm }] = await Promise.all([grammar(), startRuntime()]);
  return new Parser().setLanguage(await Language.load(wasm));
});

/** The facts of one source file. A file with syntax errors yields what stands around them, and a problem. */
export async function parseCode({ path, source, syntax, truncate, isOverdue }: ParseRequest): Promise<ParseResult> {
  const parser = await parserFor(syntax.grammarFor(path, source));
  const fragments = new Fragments(parser, isOverdue, (node) => visit(node, syntax, file, isOverdue));
  const file: FactBuilder = new FactBuilder(path, source, fragments);
  const prepared = syntax.prepare?.(source) ?? source;
  let errorLine: number | undefined;

  for (const includedRanges of passesOver(source, syntax, truncate)) {
    let text = prepared;
    const tree = parser.parse((offset) => text.slice(offset), null, { includedRanges, progressCallback: isOverdue });
    if (!tree) {
      // Without this the parser would resume, and the next file would get this one's tree.
      parser.reset();
      throw new FileError(path, TOO_SLOW);
    }
    if (syntax.showsWrittenText) text = source;
    try {
      visit(tree.rootNode, syntax, file, isOverdue);
      if (!truncate) errorLine ??= firstErrorLine(tree.rootNode);
    } finally {
      file.leaveTree();
      fragments.free();
      tree.delete();
    }
  }
  syntax.finish?.(file);
  fragments.free();
  const reason = "syntax that the parser could not read; what stands around it was kept";
  return { code: file.finish(), problem: errorLine === undefined ? undefined : { line: errorLine, reason } };
}

/** The ranges of each parse; undefined stands for the whole file. */
function passesOver(source: string, syntax: Syntax, truncate: boolean): (Range[] | undefined)[] {
  if (syntax.rangesOf) return syntax.rangesOf(source).map((range) => [range]);
  return truncate ? windowsOf(source) : [undefined];
}

function visit(root: Node, { visitors }: Syntax, file: FactBuilder, isOverdue: () => boolean): void {
  let visited = 0;
  for (const node of root.descendantsOfType(Object.keys(visitors))) {
    // Keywords share their names with node types: `class`, `module`, `lambda`.
    if (!node.isNamed) continue;
    if (++visited % NODES_BETWEEN_CHECKS === 0 && isOverdue()) throw new FileError(file.path, TOO_SLOW);
    file.scopes.advanceTo(node.startIndex);
    visitors[node.type](node, file);
  }
  file.scopes.advanceTo(root.endIndex);
}

function firstErrorLine(root: Node): number | undefined {
  if (!root.hasError) return undefined;
  let node = root;
  for (let inner; (inner = node.children.find((child) => child.hasError));) node = inner;
  // What is missing at the end of the file lies past its final newline.
  return Math.min(lineOf(node), spanOf(root).end);
}
