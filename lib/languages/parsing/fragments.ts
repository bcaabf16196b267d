/** Parses parts of a file again, where the first parse left code unread: a macro's arguments, a template. */

import type { Node, Parser, Tree } from "web-tree-sitter";

type Start = Pick<Node, "startIndex" | "startPosition">;

export class Fragments {
  readonly #trees = new Map<string, Tree | null>();

  constructor(
    private readonly parser: Parser,
    private readonly isOverdue: () => boolean,
    /** Feeds a node and all within it to the language's visitors. */
    readonly visit: (node: Node) => void,
  ) {}

  /** The tree of `text`, as if it stood where `at` starts; undefined unless all of it parses. */
  parse(at: Start, text: string): Node | undefined {
    const key = `${at.startIndex} ${text}`;
    if (!this.#trees.has(key)) this.#trees.set(key, this.#parseAt(at, text));
    const root = this.#trees.get(key)?.rootNode;
    return root?.hasError ? undefined : root;
  }

  #parseAt({ startIndex, startPosition }: Start, text: string): Tree | null {
    const endPosition = { row: startPosition.row + text.split("\n").length, column: 0 };
    const tree = this.parser.parse((index) => text.slice(index - startIndex), null, {
      includedRanges: [{ startIndex, endIndex: startIndex + text.length, startPosition, endPosition }],
      progressCallback: this.isOverdue,
    });
    if (!tree) this.parser.reset();
    return tree;
  }

  /** The trees are kept until the file is read, so that no two nodes share an id. */
  free(): void {
    for (const tree of this.#trees.values()) tree?.delete();
    this.#trees.clear();
  }
}
