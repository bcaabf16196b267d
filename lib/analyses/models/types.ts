import type { SchemaModel } from "../../facts/models.ts";
import type { CodeSymbol } from "../../link/graph.ts";
import type { LinkedSymbol } from "../../link/units.ts";

export type { ModelField } from "../../facts/models.ts";

export interface DataModel extends SchemaModel {
  /** Missing for a model in a schema file. */
  symbol?: CodeSymbol;
}

/** A model that a class declares. */
export interface ClassModel extends DataModel {
  symbol: LinkedSymbol;
}
