/** How a syntax tree is held: one row of integers for each node, outer before inner and left before right. */

/** A symbol of a grammar, as nodes show it. */
export interface NodeKind {
  type: string;
  /** A rule of the grammar, as opposed to a keyword or a punctuation mark. */
  isNamed: boolean;
}

/** What the numbers in a tree's rows stand for. */
export interface Legend {
  kinds: readonly NodeKind[];
  /** The names of the fields that a node fills in its parent, the closest first. Entry 0 is empty. */
  fields: readonly (readonly string[])[];
}

// The cells of a row. A node is known by the index of its row's first cell.
export const KIND = 0;
export const FIELDS = 1;
export const FLAGS = 2;
export const PARENT = 3;
export const PREVIOUS_SIBLING = 4;
/** The first node that is not within this one. */
export const AFTER = 5;
export const START_INDEX = 6;
export const START_ROW = 7;
export const START_COLUMN = 8;
export const END_INDEX = 9;
export const END_ROW = 10;
export const END_COLUMN = 11;
export const ROW_LENGTH = 12;

export const NO_NODE = -1;

// The bits of FLAGS.
export const IS_EXTRA = 1;
export const IS_MISSING = 2;
export const HAS_ERROR = 4;
