import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import type { Cite, Cited } from "../../base/cite.ts";
import { lineFinder } from "../../base/text.ts";
import { MalformedError } from "./tree.ts";

/** An XML element with its cite. */
export class Element {
  constructor(private readonly node: XmlElement, private readonly citeOf: (node: XmlElement) => Cite) {}

  get name(): string {
    return this.node.name;
  }

  get text(): string {
    return this.node.text.trim();
  }

  get cite(): Cite {
    return this.citeOf(this.node);
  }

  /** The cite of the first line alone. */
  get head(): Cite {
    return { ...this.cite, end: this.cite.start };
  }

  get children(): Element[] {
    return this.node.children.flatMap((child) => child instanceof XmlElement ? new Element(child, this.citeOf) : []);
  }

  attribute(name: string): string | undefined {
    return this.node.attributes[name];
  }

  /** Every element below this path of names. */
  all(...names: string[]): Element[] {
    return names.reduce<Element[]>(
      (parents, name) => parents.flatMap(({ children }) => children).filter((child) => child.name === name),
      [this],
    );
  }

  /** The first text below this path of names. */
  cited(...names: string[]): Cited<string> | undefined {
    const found = this.all(...names).find(({ text }) => text !== "");
    return found && { value: found.text, cite: found.cite };
  }
}

/** Reads the root element. Entities that the document defines are left as written, so none is expanded or fetched. */
export function readXml(path: string, text: string): Element {
  const lineOf = lineFinder(text);
  // Build tools forgive blank lines before the declaration.
  const skipped = text.length - text.trimStart().length;
  const lineAt = (offset: number) => lineOf(Math.min(skipped + offset, text.length - 1));
  try {
    const { root } = parseXml(text.slice(skipped), { includeOffsets: true, ignoreUndefinedEntities: true });
    return new Element(root!, ({ start, end }) => ({ path, start: lineAt(start), end: lineAt(end - 1) }));
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    throw new MalformedError(lineAt(error.pos), `invalid XML: ${error.message.split(" (line", 1)[0].toLowerCase()}`);
  }
}
