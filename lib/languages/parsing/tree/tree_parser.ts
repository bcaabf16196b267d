/** Runs tree-sitter. Nothing of it lives on after a parse, so no caller has a tree to free. */

import { Language, Parser } from "web-tree-sitter";
import runtime from "web-tree-sitter/web-tree-sitter.wasm" with { type: "bytes" };
import { memoize, once } from "../../../base/collections.ts";
import { copyTree } from "./copy.ts";
import { GrammarTables } from "./grammar_tables.ts";
import { ROW_LENGTH } from "./layout.ts";
import { Node, type Range } from "./node.ts";

/** A tree-sitter grammar, behind a wrapper module so that it loads only when needed and needs no permission. */
export type Grammar = () => Promise<{ default: Uint8Array }>;

export interface Passage {
  text: string;
  /** What the nodes give as their text, if not `text`. */
  shownText?: string;
  /** Where in its file the text starts. */
  offset?: number;
  /** The parts to parse; all of it when missing. */
  ranges?: Range[];
}

/** In WebAssembly's pages of 64 KB: 32 MB to 512 MB. Unchecked, 60 KB of `a<a<a<…` take Java's grammar 2 GB. */
const MEMORY = { initial: 512, maximum: 8192 };

const startRuntime = once(async () => {
  const memory = new WebAssembly.Memory(MEMORY);
  await Parser.init({ wasmBinary: runtime, wasmMemory: memory, printErr: () => {} });
  return memory;
});

let nextId = 0;

export class TreeParser {
  static readonly of: (grammar: Grammar) => Promise<TreeParser> = memoize(async (grammar: Grammar) => {
    const [{ default: wasm }, memory] = await Promise.all([grammar(), startRuntime()]);
    return new TreeParser(await Language.load(wasm), memory);
  });

  readonly #parser: Parser;
  readonly #tables: GrammarTables;

  private constructor(readonly language: Language, private readonly memory: WebAssembly.Memory) {
    this.#parser = new Parser().setLanguage(language);
    this.#tables = new GrammarTables(language, memory);
  }

  /** The root of the passage's tree. `isOverdue` is asked now and then, and there is none once it says yes. */
  parse({ text, shownText = text, offset = 0, ranges }: Passage, isOverdue: () => boolean): Node | undefined {
    const options = { includedRanges: ranges, progressCallback: isOverdue };
    const tree = this.#parser.parse((index) => text.slice(index - offset), null, options);
    // Without this the parser would resume, and the next file would get this one's tree.
    if (!tree) return void this.#parser.reset();
    try {
      const rows = copyTree(this.memory, tree.rootNode.id, this.#tables);
      const firstId = nextId;
      nextId += rows.length / ROW_LENGTH;
      return new Node({ rows, legend: this.#tables, firstId, text: shownText, offset });
    } finally {
      tree.delete();
    }
  }
}
