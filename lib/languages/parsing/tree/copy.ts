/**
 * Copies a tree out of tree-sitter's memory in one pass. Its own `Node` crosses into WebAssembly for every property,
 * and finds a parent or a sibling by searching from the root, which together cost as much as the parse.
 *
 * This reads `Subtree`, which is private to tree-sitter (lib/src/subtree.h). The runtime's version is pinned, and
 * `tree_test.ts` holds the copy to the library's own view of every grammar, so an upgrade that moves a field fails there.
 */

import type { GrammarTables, Production } from "./grammar_tables.ts";
import * as row from "./layout.ts";

/** A `Subtree` is two words: a pointer to this record, or a small leaf packed in place. Places are in words. */
const RECORD = { padding: 1, size: 4, errorCost: 8, childCount: 9, symbol: 10, flags: 11, descendants: 14, rule: 16 };
const RECORD_FLAG = { visible: 1, extra: 1 << 2, missing: 1 << 9 };
const PACKED_FLAG = { isPacked: 1, visible: 1 << 1, extra: 1 << 3, missing: 1 << 5 };
const SUBTREE_WORDS = 2;
const ERROR_SYMBOL = 0xffff;

/** A subtree whose children are being copied. */
interface Level {
  /** Where its next child is, and where its children end. */
  next: number;
  end: number;
  position: number;
  production: Production | undefined;
  /** The closest node that is not hidden. */
  parent: number;
  /** What a hidden subtree hands down to its children. */
  fields: number;
  isHidden: boolean;
}

/** The rows of the tree whose root `Subtree` is at `address`. Hidden rules leave none: their children move up. */
export function copyTree(memory: WebAssembly.Memory, address: number, tables: GrammarTables): Int32Array {
  const words = new Int32Array(memory.buffer);
  const root = address >> 2;
  const hasChildren = !(words[root] & PACKED_FLAG.isPacked) && words[(words[root] >> 2) + RECORD.childCount] > 0;
  const rows = new Int32Array(
    (1 + (hasChildren ? words[(words[root] >> 2) + RECORD.descendants] : 0)) * row.ROW_LENGTH,
  );
  const above: Level[] = [];
  let level: Level | undefined = {
    next: root,
    end: root + SUBTREE_WORDS,
    position: 0,
    production: undefined,
    parent: row.NO_NODE,
    fields: 0,
    isHidden: true,
  };
  let free = 0, previous = row.NO_NODE;
  // Where the last leaf ended. tree-sitter counts two bytes for each UTF-16 unit.
  let byte = 0, line = 0, column = 0;

  while (level) {
    if (level.next === level.end) {
      if (!level.isHidden) rows[(previous = level.parent) + row.AFTER] = free;
      level = above.pop();
      continue;
    }
    const head = words[level.next], tail = words[level.next + 1];
    level.next += SUBTREE_WORDS;
    const record = head >> 2;
    let symbol, isVisible, flags, children = 0;
    let paddingBytes, paddingLines, paddingColumns, bytes, lines, columns;
    if (head & PACKED_FLAG.isPacked) {
      symbol = head >> 8 & 0xff;
      isVisible = (head & PACKED_FLAG.visible) !== 0;
      flags = flagsOf(head & PACKED_FLAG.extra, head & PACKED_FLAG.missing, false);
      paddingColumns = tail & 0xff, paddingLines = tail >> 8 & 0xf, paddingBytes = tail >> 16 & 0xff;
      bytes = columns = tail >>> 24, lines = 0;
    } else {
      const bits = words[record + RECORD.flags], padding = record + RECORD.padding, size = record + RECORD.size;
      symbol = words[record + RECORD.symbol] & 0xffff;
      isVisible = (bits & RECORD_FLAG.visible) !== 0;
      const hasError = symbol === ERROR_SYMBOL || words[record + RECORD.errorCost] > 0;
      flags = flagsOf(bits & RECORD_FLAG.extra, bits & RECORD_FLAG.missing, hasError);
      children = words[record + RECORD.childCount];
      paddingBytes = words[padding], paddingLines = words[padding + 1], paddingColumns = words[padding + 2];
      bytes = words[size], lines = words[size + 1], columns = words[size + 2];
    }

    let alias = 0, fields = 0;
    if (!(flags & row.IS_EXTRA)) {
      const position = level.position++;
      const isInRule = level.production !== undefined && position < level.production.aliases.length;
      alias = isInRule ? level.production!.aliases[position] : 0;
      fields = tables.joinFields(isInRule ? level.production!.fields[position] : 0, level.fields);
    }
    const startByte = byte + paddingBytes, startLine = line + paddingLines;
    const startColumn = paddingLines > 0 ? paddingColumns : column + paddingColumns;
    const endColumn = lines > 0 ? columns : startColumn + columns;
    const isHidden: boolean = !isVisible && alias === 0 && free > 0;
    const node = free;
    if (!isHidden) {
      free += row.ROW_LENGTH;
      rows[node + row.KIND] = alias || (symbol === ERROR_SYMBOL ? tables.kinds.length - 1 : symbol);
      rows[node + row.FIELDS] = fields;
      rows[node + row.FLAGS] = flags;
      rows[node + row.PARENT] = level.parent;
      rows[node + row.PREVIOUS_SIBLING] = previous;
      rows[node + row.AFTER] = free;
      rows[node + row.START_INDEX] = startByte >> 1;
      rows[node + row.START_ROW] = startLine;
      rows[node + row.START_COLUMN] = startColumn >> 1;
      rows[node + row.END_INDEX] = startByte + bytes >> 1;
      rows[node + row.END_ROW] = startLine + lines;
      rows[node + row.END_COLUMN] = endColumn >> 1;
      previous = children > 0 ? row.NO_NODE : node;
    }
    if (children === 0) {
      byte = startByte + bytes, line = startLine + lines, column = endColumn;
      continue;
    }
    above.push(level);
    // The children lie just before their parent's record.
    level = {
      next: record - children * SUBTREE_WORDS,
      end: record,
      position: 0,
      production: tables.productions[words[record + RECORD.rule] >>> 16],
      parent: isHidden ? level.parent : node,
      fields: isHidden ? fields : 0,
      isHidden,
    };
  }
  return rows;
}

function flagsOf(extra: number, missing: number, hasError: boolean): number {
  return (extra ? row.IS_EXTRA : 0) | (missing ? row.IS_MISSING : 0) | (missing || hasError ? row.HAS_ERROR : 0);
}
