/** What a source file says, in terms that all languages share. Nothing here knows of any other file. */

import type { Span } from "../base/cite.ts";

export type SymbolKind =
  | "class"
  | "interface"
  | "struct"
  | "enum"
  | "type"
  | "namespace"
  | "function"
  | "method"
  | "constructor"
  | "property"
  | "field"
  | "constant"
  | "variable";

export type Visibility = "public" | "protected" | "internal" | "private";

export interface CodeFacts {
  /** The first sentence of the file's or package's documentation. */
  doc?: Span & { text: string };
  /** The package or namespace that the file declares itself part of. */
  package?: string;
}
