/**
 * Edits a codebase at random, in any language. An edit works on words, lines and the spans of definitions, and takes
 * what it writes from the codebase itself. So it often changes what a name means, and now and then breaks the syntax.
 */

import { extensionOf, folderOf, nameOf } from "../../lib/base/paths.ts";
import type { Graph } from "../../lib/link/graph.ts";
import type { MemoryFolder } from "./memory_folder.ts";

const NAME = /[A-Za-z_]\w*/g;
const QUOTED = /(?<=["'])[\w./:{}<>@*-]+(?=["'])/g;
const MODIFIER = /\b(?:export|default|pub|public|private|internal|static|partial|abstract|async|global|virtual) /g;

export class RandomEdits {
  #state: number;
  /** What each edited file held at first; undefined if it is new. */
  readonly #originals = new Map<string, string | undefined>();
  readonly #paths: string[];
  readonly #names: string[];
  /** How many files may differ from the original at once. */
  readonly #mostEdited: number;

  /** `graph` is that of `files` as they are at first. */
  constructor(private readonly files: MemoryFolder, private readonly graph: Graph, seed: number) {
    this.#state = seed;
    this.#paths = [...graph.facts.keys()];
    this.#mostEdited = Math.max(4, this.#paths.length >> 3);
    this.#names = [...new Set(graph.symbols.map(({ name }) => name))];
  }

  /** A whole number from 0 up to `bound`, by mulberry32. */
  below(bound: number): number {
    let mixed = this.#state = this.#state + 0x6d2b79f5 | 0;
    mixed = Math.imul(mixed ^ mixed >>> 15, mixed | 1);
    mixed ^= mixed + Math.imul(mixed ^ mixed >>> 7, mixed | 61);
    return ((mixed ^ mixed >>> 14) >>> 0) % bound;
  }

  /** Makes one edit, and says which. The more files are edited, the likelier it is to put one back as it was. */
  next(): string {
    if (this.below(this.#mostEdited) < this.#originals.size) {
      return this.#restore(this.#pick([...this.#originals.keys()])!);
    }
    while (true) {
      if (this.files.files.size === 0) return this.#restore(this.#paths[0]);
      const path = this.#pick([...this.#paths, ...this.#originals.keys()])!, text = this.#textOf(path);
      if (text === undefined) continue;
      if (this.below(6) === 0) return this.#changeLayout(path, text);
      const [name, edit] = this.#pick(Object.entries(this.#edits))!, edited = edit(text, path);
      if (edited === text) continue;
      this.#write(path, edited);
      return `${name} in ${path}`;
    }
  }

  readonly #edits: Record<string, (text: string, path: string) => string> = {
    "another name": (text) => this.#replaceName(text, false),
    "another name throughout": (text) => this.#replaceName(text, true),
    "another word": (text) => this.#replace(text, NAME, () => this.#pick(text.match(NAME))!),
    "another string": (text) => this.#replace(text, QUOTED, (old) => this.#pick([`${old}2`, ...text.match(QUOTED)!])!),
    "a modifier less": (text) => this.#replace(text, MODIFIER, () => this.#pick(["", "", "private "])!),
    "an argument less": (text) => this.#replace(text, /, [^,()\n]+(?=\))|(?<=\()[^,()\n]+(?=\))/g, () => ""),
    "shifted lines": (text) => this.#replace(text, /^/gm, () => "\n\n"),
    "a line less": (text) => this.#replace(text, /^.+\n/gm, () => ""),
    "swapped lines": (text) => this.#replace(text, /^.+\n.+$/gm, (old) => old.split("\n").reverse().join("\n")),
    "a borrowed line": (text, path) => {
      const line = this.#pick(this.#originalOf(this.#sibling(path)).match(/^.+\n/gm)) ?? "";
      return this.#replace(text, /^/gm, () => line);
    },
    "a definition less": (text, path) => text.replace(this.#definitionIn(path), ""),
    "a definition more": (text, path) => {
      const neighbour = this.#definitionIn(path), added = this.#definitionIn(this.#sibling(path));
      return text.replace(neighbour, () => this.below(2) ? added + neighbour : neighbour + added);
    },
  };

  #changeLayout(path: string, text: string): string {
    const other = this.#sibling(path), kind = this.#pick(["deletion", "copy", "move"])!;
    const name = this.below(2) ? nameOf(path) : `new_${nameOf(path)}`;
    const target = [folderOf(other), name].filter(Boolean).join("/");
    if (kind !== "copy") this.#write(path, undefined);
    if (kind !== "deletion") this.#write(target, text);
    return `${kind} of ${path}`;
  }

  /** A type's name is replaced by a type's, as far as the case of the first letter tells. */
  #replaceName(text: string, isThroughout: boolean): string {
    const names = new Set(this.#names), old = this.#pick(text.match(NAME)?.filter((word) => names.has(word)));
    if (old === undefined) return text;
    const isUpper = (name: string) => /^[A-Z]/.test(name);
    const nearby = this.below(2) ? this.#names : text.match(NAME)!.filter((word) => names.has(word));
    const replacement = this.#pick(nearby.filter((name) => isUpper(name) === isUpper(old)))!;
    const pattern = new RegExp(`\\b${old}\\b`, "g");
    return isThroughout ? text.replace(pattern, () => replacement) : this.#replace(text, pattern, () => replacement);
  }

  /** Replaces one of the matches. */
  #replace(text: string, pattern: RegExp, replacement: (old: string) => string): string {
    const match = this.#pick([...text.matchAll(pattern)]);
    return match
      ? text.slice(0, match.index) + replacement(match[0]) + text.slice(match.index + match[0].length)
      : text;
  }

  /** The lines of one of the definitions that a file had at first. */
  #definitionIn(path: string): string {
    const symbol = this.#pick(this.graph.symbolsIn(path));
    return symbol ? `${this.#originalOf(path).split("\n").slice(symbol.start - 1, symbol.end).join("\n")}\n` : "";
  }

  /** A file of the same kind, which may be this one. */
  #sibling(path: string): string {
    return this.#pick(this.#paths.filter((other) => extensionOf(other) === extensionOf(path))) ?? path;
  }

  #pick<Item>(items: readonly Item[] | null | undefined): Item | undefined {
    return items?.length ? items[this.below(items.length)] : undefined;
  }

  #textOf(path: string): string | undefined {
    return this.files.files.has(path) ? this.files.text(path) : undefined;
  }

  #originalOf(path: string): string {
    return this.#originals.get(path) ?? this.#textOf(path) ?? "";
  }

  #write(path: string, text: string | undefined): void {
    if (!this.#originals.has(path)) this.#originals.set(path, this.#textOf(path));
    if (text === undefined) this.files.remove(path);
    else this.files.write(path, text);
  }

  #restore(path: string): string {
    this.#write(path, this.#originals.get(path));
    this.#originals.delete(path);
    return `undoing of the edits of ${path}`;
  }
}
