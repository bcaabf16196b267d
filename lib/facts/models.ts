import type { Cite } from "../base/cite.ts";

/** A column, or a relation to another model. A mark is set only where the source states it. */
export interface ModelField {
  name: string;
  /** As written. */
  type?: string;
  /** Its name in the database, where the source states another. */
  column?: string;
  primaryKey?: true;
  unique?: true;
  nullable?: true;
  /** The model, or the `table.column`, that it points at. */
  references?: string;
  cite: Cite;
}

/** Something that is stored as a table. */
export interface SchemaModel {
  name: string;
  framework: string;
  /** The table's name, where the source states one. */
  table?: string;
  /** Those that it inherits first. */
  fields: ModelField[];
  cite: Cite;
}
