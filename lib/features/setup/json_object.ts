/**
 * Adds a member to a JSON object, and takes it out again, without touching another byte. `modify` of jsonc-parser
 * reformats the lines beside an edit and drops the comments beside a removal, so only its parser is used.
 */

import { applyEdits, type Edit, type Node, visit } from "jsonc-parser";
import { lineEndOf } from "./lines.ts";

const ENDS_IN_INDENT = /[\r\n]([ \t]*)$/;

/** An object in the text that it was parsed from. */
export class JsonObject {
  readonly #members: Node[];
  /** The offsets of its own commas, and its own comments. Those of its members are left out. */
  readonly #commas: number[] = [];
  readonly #comments: { offset: number; length: number }[] = [];

  constructor(private readonly text: string, private readonly node: Node) {
    this.#members = node.children ?? [];
    const isOwn = (offset: number) => holds(node, offset) && !this.#members.some((member) => holds(member, offset));
    visit(text, {
      onSeparator: (_, offset) => void (isOwn(offset) && this.#commas.push(offset)),
      onComment: (offset, length) => void (isOwn(offset) && this.#comments.push({ offset, length })),
    }, { allowTrailingComma: true });
  }

  /** The text with a last member, laid out as the others are. `lines` are its lines, indented among themselves. */
  with(lines: readonly string[], indentUnit: string): string {
    const { text, node } = this, last = this.#members.at(-1);
    const inline = lines.map((line) => line.trim()).join(" ");
    // No space after the brace is how `wasMadeFor` knows that the object was there.
    if (!last && this.#comments.length === 0) return applyEdits(text, [insertion(node.offset + 1, inline)]);

    const close = endOf(node) - 1, at = this.#endOfTokenBefore(close);
    const indent = this.#indentAt((last ?? this.#comments[0]).offset) ??
      (this.#endsLineComment(at) ? this.#indentAt(close) + indentUnit : undefined);
    const member = indent === undefined ? ` ${inline}` : lines.map((line) => lineEndOf(text) + indent + line).join("");
    if (!last) return applyEdits(text, [insertion(at, member)]);
    if (this.#commaAfter(last) !== undefined) return applyEdits(text, [insertion(at, `${member},`)]);
    return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${member}${text.slice(at)}`;
  }

  /** The text without a member, and without the comma and the white space that came with it. */
  without(member: Node): string {
    const comma = this.#commaAfter(member) ?? this.#commas.findLast((offset) => offset < member.offset);
    const previous = this.#endOfTokenBefore(member.offset);
    // What follows on the member's line must not move into a comment.
    const hasNeighbour = !/^,?[ \t]*[\r\n]/.test(this.text.slice(endOf(member)));
    const start = hasNeighbour && this.#endsLineComment(previous) ? member.offset : previous;
    return applyEdits(this.text, [
      { offset: start, length: endOf(member) - start, content: "" },
      ...comma === undefined ? [] : [{ offset: comma, length: 1, content: "" }],
    ]);
  }

  /** Whether the object came with this member, and still holds nothing else. */
  wasMadeFor(member: Node): boolean {
    return this.#members.length === 1 && this.#comments.length === 0 && member.offset > this.node.offset + 1;
  }

  #commaAfter(member: Node): number | undefined {
    return this.#commas.find((offset) => offset >= endOf(member));
  }

  #endOfTokenBefore(offset: number): number {
    return this.text.slice(0, offset).trimEnd().length;
  }

  #endsLineComment(at: number): boolean {
    return this.#comments.some((it) => this.text.startsWith("//", it.offset) && holds(it, at - 1));
  }

  /** Undefined unless what is at `offset` starts a line. */
  #indentAt(offset: number): string | undefined {
    return ENDS_IN_INDENT.exec(this.text.slice(this.#endOfTokenBefore(offset), offset))?.[1];
  }
}

/** The member of that name that counts, which is the last. */
export function memberOf(object: Node, name: string): Node | undefined {
  return object.children?.findLast(({ children }) => children![0].value === name);
}

export function endOf({ offset, length }: Pick<Node, "offset" | "length">): number {
  return offset + length;
}

function holds(part: Pick<Node, "offset" | "length">, offset: number): boolean {
  return part.offset <= offset && offset < endOf(part);
}

function insertion(offset: number, content: string): Edit {
  return { offset, length: 0, content };
}
