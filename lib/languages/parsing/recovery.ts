/**
 * Keeps a syntax error from costing more than the definition that holds it.
 *
 * tree-sitter reads no indentation, so one lost bracket can swallow the rest of a file. Here the tree is held against
 * the blocks that the indentation shows. Where they disagree, each block is parsed alone to find the smallest broken
 * one. That is blanked, and stays so if the tree then agrees better. An error that harms nothing around it is left.
 */

import { type Block, blocksOf, descendantsOf, type Line, type Texts } from "./indentation.ts";
import type { Node } from "./tree/node.ts";

export interface Parsers {
  /** Parses the file again with another text of the same length. */
  whole(text: string): Node;
  /** Parses a text of its own. */
  excerpt(text: string): Node;
}

export interface Recovery {
  root: Node;
  /** The 1-based line of the first block that was left out. */
  firstSkippedLine?: number;
}

const MOST_REPARSES = 5;
/** A block of more lines is likely a class. */
const LONG_FUNCTION = 120;
/** All the excerpts together may be this many times as long as the file. */
const EXCERPT_BUDGET = 6;
/** What starting a parse costs, in characters. */
const COST_OF_A_PARSE = 50;
const SMALLEST_BUDGET = 20_000;
/** Before this tag a file is text, and so would be an excerpt without it. */
const OPENING_TAG = /^<\?\w+/;
/** What is indented under `public:` is held by the class. */
const LABEL = /^\w+(?: \w+)?:$/;
const NAMESPACE = /^(?:(?:inline )?namespace\b[^;]*|extern "C" ?\{?)$/;

/** The best tree that can be had of `text`, whose own tree `root` has errors. */
export function recover({ source, text }: Texts, root: Node, parsers: Parsers): Recovery {
  const blocks = blocksOf({ source, text }, root);
  let best = { text, root, placed: placedIn(root, blocks), skipped: [] as Block[] };
  const broken = new Search(text, root, best.placed, parsers).brokenAmong(
    blocks,
    [],
    root.type === "ERROR" ? "misplaced" : "placed",
  );

  const trySkipping = (more: Block[]) => {
    const text = more.reduce(blanked, best.text), root = parsers.whole(text), placed = placedIn(root, blocks);
    const gained = [...placed.difference(best.placed)], lost = [...best.placed.difference(placed)];
    const linesWon = gained.reduce((sum, { frame }) => sum + frame.length, 0);
    const isWorthIt = worthOf(gained) > worthOf(lost) && linesWon >= more.reduce((sum, it) => sum + priceOf(it), 0);
    if (isWorthIt) best = { text, root, placed, skipped: [...best.skipped, ...more] };
  };
  for (const block of broken.slice(0, MOST_REPARSES - 1)) if (best.root.hasError) trySkipping([block]);
  // One error can hide what mending another has gained.
  const left = broken.filter((block) => !best.skipped.includes(block));
  if (left.length > 1 && best.root.hasError) trySkipping(left);

  const first = broken.find((block) => best.skipped.includes(block));
  return { root: best.root, firstSkippedLine: first && first.lines[0].row + 1 };
}

/** A block counts by its size, and more the further out it is: a definition outweighs the statements of another. */
function worthOf(blocks: Block[]): number {
  return blocks.reduce((sum, { lines, depth }) => sum + Math.sqrt(lines.length) / 4 ** depth, 0);
}

/**
 * How many lines must be won for a block to go. One that is closed and balanced is likely valid code that the grammar
 * cannot read, of which the tree has kept much.
 */
function priceOf({ lines }: Block): number {
  const count = (pattern: RegExp) => countIn(lines, pattern);
  const isWhole = /[;}]$/.test(lines.at(-1)!.text) && count(/[([{]/g) === count(/[)\]}]/g) && count(/"/g) % 2 === 0;
  return isWhole ? 2 * lines.length : Math.max(0, lines.length - LONG_FUNCTION);
}

function blanked(text: string, { lines }: Block): string {
  const { start } = lines[0], { end } = lines.at(-1)!;
  return text.slice(0, start) + text.slice(start, end).replace(/[^\n]/g, " ") + text.slice(end);
}

/** The blocks that are whole nodes of the tree, under the parent that their indentation gives them. */
function placedIn(root: Node, outermost: Block[]): Set<Block> {
  const startingAt = new Map<number, Node[]>();
  for (const node of descendantsOf(root)) {
    if (node.id !== root.id) startingAt.get(node.startIndex)?.push(node) ?? startingAt.set(node.startIndex, [node]);
  }
  const placed = new Set<Block>();
  const place = (blocks: Block[], parentStart: number) => {
    let previous: Block | undefined;
    for (const block of blocks) {
      const { start } = block.lines[0];
      const first = startingAt.get(start)?.find(({ endIndex }) => endIndex <= block.limit);
      if (first && fills(block, first) && isHeldBy(first.parent!, parentStart, previous, blocks)) placed.add(block);
      place(block.children, LABEL.test(block.lines[0].text) ? parentStart : start);
      if (block.children.length > 0) previous = block;
    }
  };
  place(outermost, 0);
  return placed;
}

/** Whether `first` and the nodes beside it make up just this block. */
function fills({ lines, limit }: Block, first: Node): boolean {
  const { end } = lines.at(-1)!;
  for (let node: Node | null = first; node && node.type !== "ERROR"; node = node.nextSibling) {
    if (node.endIndex >= end) return node.endIndex <= limit;
  }
  return false;
}

/** Whether `holder` starts in the parent block, and is not something that an earlier block has left open. */
function isHeldBy({ type, startIndex }: Node, parentStart: number, previous: Block | undefined, siblings: Block[]) {
  if (type === "ERROR" || startIndex < parentStart) return false;
  if (!previous || startIndex <= siblings[0].lines[0].start || startIndex >= previous.limit) return true;
  return siblings.some((sibling) =>
    opensNamespace(sibling) && startIndex >= sibling.lines[0].start &&
    startIndex < sibling.limit
  );
}

/** `namespace boxes {`, before a body that is not indented. */
function opensNamespace({ lines }: Block): boolean {
  return NAMESPACE.test(lines[0].text) && !lines.at(-1)!.text.endsWith("}");
}

/** Finds the smallest blocks that do not parse, by parsing each within the frames of those around it. */
class Search {
  readonly #tag: string;
  readonly #errors: Node[];
  #budget: number;

  constructor(
    text: string,
    root: Node,
    private readonly placed: ReadonlySet<Block>,
    private readonly parsers: Parsers,
  ) {
    this.#tag = OPENING_TAG.exec(text)?.[0] ?? "";
    this.#errors = errorsIn(root);
    this.#budget = SMALLEST_BUDGET + EXCERPT_BUDGET * text.length;
  }

  /** The broken ones among the children of a block, of which `parent` says what is known. */
  brokenAmong(blocks: Block[], around: Line[], parent: "placed" | "misplaced" | "broken"): Block[] {
    const halves = halvesAmong(blocks);
    return blocks.flatMap((block, position) => {
      if (halves.has(block)) return [];
      const [previous, next] = [blocks[position - 1], blocks[position + 1]];
      const state = this.placed.has(block) ? "placed" : "misplaced";
      const harmsOthers = (next && !this.placed.has(next) && !halves.has(next)) ||
        (state === "misplaced" && (parent === "misplaced" || block.children.length > 0));
      if (!harmsOthers && parent !== "broken") {
        const isClean = state === "placed" && !this.#holdsError(block);
        return isClean ? [] : this.brokenAmong(block.children, around.concat(block.frame), state);
      }
      const parses = (...parts: (Block | undefined)[]) =>
        parts.every((part) => part !== undefined) && this.#parses(around, parts.flatMap(({ lines }) => lines));
      if (parses(block)) return [];
      // A line may only lead up to the next, as a result type does.
      if (previous?.lines.length === 1 && !halves.has(previous) && parses(previous, block)) return [];
      if (block.lines.length === 1 && parses(block, next)) return [];
      const hasSoundFrame = block.children.length > 0 && this.#parses(around, block.frame);
      const inner = hasSoundFrame ? this.brokenAmong(block.children, around.concat(block.frame), "broken") : [];
      return inner.length > 0 ? inner : [block];
    });
  }

  #holdsError({ lines, limit }: Block): boolean {
    return this.#errors.some(({ startIndex, endIndex }) => startIndex <= limit && endIndex >= lines[0].start);
  }

  /** Once the budget is spent, everything passes. */
  #parses(around: Line[], lines: Line[]): boolean {
    if (this.#budget < 0) return true;
    const excerpt = around.concat(lines).sort((a, b) => a.start - b.start)
      .map(({ indent, text }) => `${" ".repeat(indent)}${text}\n`).join("");
    this.#budget -= COST_OF_A_PARSE + excerpt.length;
    const isTagged = excerpt.startsWith(this.#tag);
    return !this.parsers.excerpt(isTagged ? excerpt : `${this.#tag}\n${excerpt}`).hasError;
  }
}

/** The blocks that open a brace which a later one closes, and those: unindented lines have cut one block in two. */
function halvesAmong(blocks: Block[]): Set<Block> {
  const balances = blocks.map(({ frame }) => countIn(frame, /\{/g) - countIn(frame, /\}/g));
  const closers = blocks.filter((_, position) => balances[position] < 0);
  const openers = blocks.filter((block, position) =>
    balances[position] > 0 && block.limit < (closers.at(-1)?.limit ?? 0)
  );
  const likeliest = [...openers.filter(opensNamespace), ...openers.filter((it) => !opensNamespace(it))];
  return new Set(openers.length > 0 ? [...likeliest.slice(0, closers.length), ...closers] : []);
}

function countIn(lines: Line[], pattern: RegExp): number {
  return lines.reduce((sum, { text }) => sum + (text.match(pattern)?.length ?? 0), 0);
}

function errorsIn(root: Node): Node[] {
  const errors: Node[] = [];
  for (const pending = [root]; pending.length > 0;) {
    const node = pending.pop()!, inner = node.children.filter(({ hasError }) => hasError);
    if (node.type === "ERROR" || inner.length === 0) errors.push(node);
    else inner.forEach((child) => pending.push(child));
  }
  return errors;
}
