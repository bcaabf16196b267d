/** Parses parts of a file again, where the first parse left code unread: a macro's arguments, a template. */

import type { Node } from "./tree/node.ts";
import type { TreeParser } from "./tree/tree_parser.ts";

type Start = Pick<Node, "startIndex" | "startPosition">;

export class Fragments {
  /** A part that is asked for twice must give the same nodes, since a call is known by its node. */
  readonly #roots = new Map<string, Node | undefined>();

  constructor(
    private readonly parser: TreeParser,
    private readonly isOverdue: () => boolean,
    /** Feeds a node and all within it to the language's visitors. */
    readonly visit: (node: Node) => void,
  ) {}

  /** The tree of `text`, as if it stood where `at` starts; undefined unless all of it parses. */
  parse(at: Start, text: string): Node | undefined {
    const key = `${at.startIndex} ${text}`;
    if (!this.#roots.has(key)) this.#roots.set(key, this.#parseAt(at, text));
    const root = this.#roots.get(key);
    return root?.hasError ? undefined : root;
  }

  #parseAt({ startIndex, startPosition }: Start, text: string): Node | undefined {
    const endPosition = { row: startPosition.row + text.split("\n").length, column: 0 };
    const ranges = [{ startIndex, endIndex: startIndex + text.length, startPosition, endPosition }];
    return this.parser.parse({ text, offset: startIndex, ranges }, this.isOverdue);
  }
}
