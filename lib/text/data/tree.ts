/** The one shape that JSON, YAML, TOML, INI and Python literals are read into, so that every value has its cite. */

import type { Cite, Cited } from "../../base/cite.ts";

/** A file that does not follow its format. */
export class MalformedError extends Error {
  override name = "MalformedError";

  constructor(readonly line: number, reason: string) {
    super(reason);
  }
}

/** Scalars stay text, so that version `1.10` does not become `1.1`. Undefined stands for a value that is absent. */
type Content = string | null | Tree[] | Map<string, Tree> | undefined;

/** A value in a file. Asking for a shape that it does not have gives nothing, never an error. */
export class Tree {
  /** The cite of a mapping's value starts at its key. */
  constructor(readonly content: Content, readonly cite: Cite) {}

  get exists(): boolean {
    return this.content !== undefined;
  }

  get text(): string | undefined {
    return typeof this.content === "string" ? this.content : undefined;
  }

  /** The text with its cite, unless it is empty. */
  get cited(): Cited<string> | undefined {
    return this.text ? { value: this.text, cite: this.cite } : undefined;
  }

  get items(): Tree[] {
    return Array.isArray(this.content) ? this.content : [];
  }

  get entries(): [string, Tree][] {
    return this.content instanceof Map ? [...this.content] : [];
  }

  /** The texts of a list, or the one text that stands in place of a list. */
  get texts(): string[] {
    return this.text === undefined ? this.items.flatMap((item) => item.text ?? []) : [this.text];
  }

  /** The cite of the first line alone. */
  get head(): Cite {
    return { ...this.cite, end: this.cite.start };
  }

  /** The value below these keys. */
  get(...keys: string[]): Tree {
    return keys.reduce<Tree>(
      (tree, key) => (tree.content instanceof Map && tree.content.get(key)) || new Tree(undefined, tree.cite),
      this,
    );
  }

  /** This value, or `other` when it is absent. */
  or(other: Tree): Tree {
    return this.exists ? this : other;
  }
}

/** `tree`, which must be a mapping or an empty document. */
export function expectMapping(tree: Tree): Tree {
  if (tree.content === undefined || tree.content === null || tree.content instanceof Map) return tree;
  throw new MalformedError(tree.cite.start, "expected keys and values at the top level");
}
