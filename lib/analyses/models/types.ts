import type { SchemaModel } from "../../facts/models.ts";
import type { CodeSymbol } from "../../link/graph.ts";

export type { ModelField } from "../../facts/models.ts";

export interface DataModel extends SchemaModel {
  /** Missing for a model in a schema file. */
  symbol?: CodeSymbol;
}
