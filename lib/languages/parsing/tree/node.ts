/** A node of a syntax tree. Its members are named as tree-sitter's are, and each is a look at a row of integers. */

import * as row from "./layout.ts";

/** A place in a text; both count from 0. */
export interface Point {
  row: number;
  column: number;
}

/** A stretch of a file that is to be parsed. */
export interface Range {
  startIndex: number;
  endIndex: number;
  startPosition: Point;
  endPosition: Point;
}

export interface Tree {
  rows: Int32Array;
  legend: row.Legend;
  /** Keeps the ids of its nodes apart from those of other trees. */
  firstId: number;
  /** What its nodes give as their text, and the offset in the file at which that starts. */
  text: string;
  offset: number;
}

type SpanVisitor = (kind: row.NodeKind, start: number, end: number, isLeaf: boolean, parent?: row.NodeKind) => void;

export class Node {
  readonly type: string;
  readonly #tree: Tree;
  readonly #rows: Int32Array;
  readonly #at: number;

  constructor(tree: Tree, at = 0) {
    this.#tree = tree;
    this.#rows = tree.rows;
    this.#at = at;
    this.type = tree.legend.kinds[tree.rows[at + row.KIND]].type;
  }

  /** The same for two objects just when they are the same node. */
  get id(): number {
    return this.#tree.firstId + this.#at / row.ROW_LENGTH;
  }

  get isNamed(): boolean {
    return this.#isNamed(this.#at);
  }

  /** It may stand anywhere, as a comment does. */
  get isExtra(): boolean {
    return (this.#rows[this.#at + row.FLAGS] & row.IS_EXTRA) !== 0;
  }

  /** The parser supplied it to get past a syntax error. */
  get isMissing(): boolean {
    return (this.#rows[this.#at + row.FLAGS] & row.IS_MISSING) !== 0;
  }

  get hasError(): boolean {
    return (this.#rows[this.#at + row.FLAGS] & row.HAS_ERROR) !== 0;
  }

  get startIndex(): number {
    return this.#rows[this.#at + row.START_INDEX];
  }

  get endIndex(): number {
    return this.#rows[this.#at + row.END_INDEX];
  }

  get startPosition(): Point {
    return { row: this.#rows[this.#at + row.START_ROW], column: this.#rows[this.#at + row.START_COLUMN] };
  }

  get endPosition(): Point {
    return { row: this.#rows[this.#at + row.END_ROW], column: this.#rows[this.#at + row.END_COLUMN] };
  }

  get text(): string {
    const { text, offset } = this.#tree;
    return text.slice(this.startIndex - offset, this.endIndex - offset);
  }

  get parent(): Node | null {
    return this.#nodeAt(this.#rows[this.#at + row.PARENT]);
  }

  get children(): Node[] {
    const children: Node[] = [];
    for (let at = this.#first(); at !== row.NO_NODE; at = this.#next(at)) children.push(new Node(this.#tree, at));
    return children;
  }

  /** The named children, without extras. */
  get parts(): Node[] {
    const parts: Node[] = [];
    for (let at = this.#first(); at !== row.NO_NODE; at = this.#next(at)) {
      if (this.#isNamed(at) && !(this.#rows[at + row.FLAGS] & row.IS_EXTRA)) parts.push(new Node(this.#tree, at));
    }
    return parts;
  }

  get firstChild(): Node | null {
    return this.#nodeAt(this.#first());
  }

  get lastChild(): Node | null {
    return this.#nodeAt(this.#last());
  }

  get nextSibling(): Node | null {
    return this.#nodeAt(this.#next(this.#at));
  }

  get previousSibling(): Node | null {
    return this.#nodeAt(this.#rows[this.#at + row.PREVIOUS_SIBLING]);
  }

  get firstNamedChild(): Node | null {
    return this.#namedFrom(this.#first());
  }

  get lastNamedChild(): Node | null {
    return this.#namedBackFrom(this.#last());
  }

  get nextNamedSibling(): Node | null {
    return this.#namedFrom(this.#next(this.#at));
  }

  get previousNamedSibling(): Node | null {
    return this.#namedBackFrom(this.#rows[this.#at + row.PREVIOUS_SIBLING]);
  }

  /** The first child in the grammar's field `name`. */
  childForFieldName(name: string): Node | null {
    const { fields } = this.#tree.legend;
    for (let at = this.#first(); at !== row.NO_NODE; at = this.#next(at)) {
      const index = this.#rows[at + row.FIELDS];
      if (index !== 0 && fields[index].includes(name)) return new Node(this.#tree, at);
    }
    return null;
  }

  /** Whether it stands in the field `name` of its parent. */
  isInField(name: string): boolean {
    const index = this.#rows[this.#at + row.FIELDS];
    return index !== 0 && this.#tree.legend.fields[index].includes(name);
  }

  /** The children whose closest field is `name`. */
  childrenForFieldName(name: string): Node[] {
    const { fields } = this.#tree.legend;
    return this.children.filter((child) => fields[this.#rows[child.#at + row.FIELDS]][0] === name);
  }

  /** The named nodes of these types among this one and all within it, outer before inner, that start before `until`. */
  descendantsOfType(types: readonly string[] | ReadonlySet<string>, until = Infinity): Node[] {
    const wanted = "has" in types ? types : new Set(types);
    const { kinds } = this.#tree.legend, rows = this.#rows;
    const found: Node[] = [];
    const end = rows[this.#at + row.AFTER];
    for (let at = this.#at; at < end && rows[at + row.START_INDEX] < until; at += row.ROW_LENGTH) {
      const { type, isNamed } = kinds[rows[at + row.KIND]];
      // Keywords share their names with node types: `class`, `module`, `lambda`.
      if (isNamed && wanted.has(type)) found.push(new Node(this.#tree, at));
    }
    return found;
  }

  /** Visits this node and all within it, outer before inner, without making an object of any. */
  visitSpans(visit: SpanVisitor): void {
    const { kinds } = this.#tree.legend, rows = this.#rows;
    for (let at = this.#at, end = rows[at + row.AFTER]; at < end; at += row.ROW_LENGTH) {
      const isLeaf = rows[at + row.AFTER] === at + row.ROW_LENGTH, parent = rows[at + row.PARENT];
      const parentKind = parent === row.NO_NODE ? undefined : kinds[rows[parent + row.KIND]];
      visit(kinds[rows[at + row.KIND]], rows[at + row.START_INDEX], rows[at + row.END_INDEX], isLeaf, parentKind);
    }
  }

  #nodeAt(at: number): Node | null {
    return at === row.NO_NODE ? null : new Node(this.#tree, at);
  }

  #isNamed(at: number): boolean {
    return this.#tree.legend.kinds[this.#rows[at + row.KIND]].isNamed;
  }

  #first(): number {
    const following = this.#at + row.ROW_LENGTH;
    return following < this.#rows[this.#at + row.AFTER] ? following : row.NO_NODE;
  }

  #last(): number {
    let last = this.#first();
    for (let at = last; at !== row.NO_NODE; at = this.#next(at)) last = at;
    return last;
  }

  #next(at: number): number {
    const after = this.#rows[at + row.AFTER], parent = this.#rows[at + row.PARENT];
    return parent !== row.NO_NODE && after < this.#rows[parent + row.AFTER] ? after : row.NO_NODE;
  }

  #namedFrom(at: number): Node | null {
    while (at !== row.NO_NODE && !this.#isNamed(at)) at = this.#next(at);
    return this.#nodeAt(at);
  }

  #namedBackFrom(at: number): Node | null {
    while (at !== row.NO_NODE && !this.#isNamed(at)) at = this.#rows[at + row.PREVIOUS_SIBLING];
    return this.#nodeAt(at);
  }
}
