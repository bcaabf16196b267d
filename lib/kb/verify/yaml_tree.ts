/** YAML as a tree that knows its lines. Every scalar stays a string, and no alias is ever expanded. */

import { type Event, EVENT_ID, getScalarValue, parseEvents, YAMLException } from "js-yaml";
import { lineFinder } from "../../base/text.ts";
import type { Enclosed } from "./document.ts";
import type { Report } from "./types.ts";

export type YamlNode =
  | { kind: "scalar"; line: number; value: string }
  | { kind: "sequence"; line: number; items: YamlNode[] }
  | { kind: "mapping"; line: number; fields: Map<string, YamlNode> }
  /** Stands for a collection that is checked where it is defined. */
  | { kind: "alias"; line: number };

/** The documents of a block, or undefined, with a report, when it does not parse. */
export function parseYaml(block: Enclosed, report: Report): YamlNode[] | undefined {
  const source = `${block.lines.join("\n")}\n`;
  try {
    return new TreeReader(source, block.line).documents();
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const line = Math.min((error.mark?.line ?? 0) + 1, block.lines.length);
    report(block.line + line, "yaml", `YAML does not parse: ${error.reason}`);
  }
}

/** The value of a node that is a scalar. */
export function scalarOf(node: YamlNode | undefined): string | undefined {
  return node?.kind === "scalar" ? node.value : undefined;
}

class TreeReader {
  readonly #events: Event[];
  readonly #lineAt: (offset: number) => number;
  readonly #anchors = new Map<string, YamlNode>();
  #next = 0;
  /** The start of the latest node that has one. An empty scalar has none. */
  #offset = 0;

  constructor(private readonly source: string, private readonly linesBefore: number) {
    this.#events = parseEvents(source, {});
    this.#lineAt = lineFinder(source);
  }

  documents(): YamlNode[] {
    const documents: YamlNode[] = [];
    while (this.#events[this.#next++]) documents.push(...this.#children());
    return documents;
  }

  *#children(): Generator<YamlNode> {
    for (let node = this.#node(); node; node = this.#node()) yield node;
  }

  /** Undefined at the end of the enclosing collection or document. */
  #node(): YamlNode | undefined {
    const event = this.#events[this.#next++];
    if (event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return undefined;
    const start = "start" in event ? event.start : "valueStart" in event ? event.valueStart : event.anchorStart;
    this.#offset = Math.max(this.#offset, start);
    const line = this.linesBefore + this.#lineAt(this.#offset);
    const anchor = event.anchorStart < 0 ? undefined : this.source.slice(event.anchorStart, event.anchorEnd);

    if (event.type === EVENT_ID.ALIAS) {
      return { ...this.#anchors.get(anchor!) ?? this.#fail(`unidentified alias "${anchor}"`), line };
    }
    if (event.type === EVENT_ID.SCALAR) {
      const scalar: YamlNode = { kind: "scalar", line, value: getScalarValue(this.source, event) };
      if (anchor) this.#anchors.set(anchor, scalar);
      return scalar;
    }
    if (anchor) this.#anchors.set(anchor, { kind: "alias", line });
    return event.type === EVENT_ID.SEQUENCE
      ? { kind: "sequence", line, items: [...this.#children()] }
      : { kind: "mapping", line, fields: this.#fields() };
  }

  #fields(): Map<string, YamlNode> {
    const fields = new Map<string, YamlNode>();
    for (const key of this.#children()) {
      const name = scalarOf(key) ?? `?${this.#offset}`;
      if (fields.has(name)) this.#fail(`duplicated mapping key "${name}"`);
      fields.set(name, this.#node()!);
    }
    return fields;
  }

  #fail(reason: string): never {
    YAMLException.throwAt(this.source, this.#offset, reason);
  }
}
