/** The queries of the ORMs whose models declare no fields, and have an attribute for each column of their table. */

import type { Field } from "../../../languages/expr.ts";
import { isIdentifier, statementsOf, type Token } from "../../../languages/sql/tokens.ts";
import type { LinkedSymbol } from "../../../link/units.ts";
import { SPACE } from "../spaces.ts";
import type { Spot } from "../wiring.ts";
import type { Access, Orm } from "./orm.ts";
import { type Passage, Queries, spotOf } from "./queries.ts";

export interface TableOrm extends Orm {
  /** The name of a model's table, and the class that maps it; nothing for an abstract model. */
  tableOf(model: LinkedSymbol): { name: string; mappedBy: LinkedSymbol } | undefined;
}

export class ColumnQueries<Library extends TableOrm> extends Queries<Library> {
  protected nameModels(): void {
    for (const type of this.file.unit.symbols) {
      const table = type.definition.bases && this.orm.isModel(type) && this.orm.tableOf(type);
      if (table && table.mappedBy === type) this.file.giveName(type, SPACE.table, table.name);
    }
  }

  /** Both the table and the class that maps it answer to the name. */
  protected override useTable(kind: Access, model: LinkedSymbol, spot: Spot): void {
    const table = this.orm.tableOf(model);
    if (table) this.file.useByName(kind, spot, SPACE.table, table.name);
    if (table?.mappedBy !== model) this.file.use(kind, spot, model);
  }

  protected useColumn(kind: Access, model: LinkedSymbol, column: string, spot: Spot): void {
    const table = this.orm.tableOf(model);
    if (table) this.file.useByName(kind, spot, SPACE.column, `${table.name}.${column.toLowerCase()}`);
  }

  protected override useField(kind: Access, model: LinkedSymbol, written: string, passage: Passage): void {
    this.useColumnsOf(this.orm.tableOf(model)?.name, kind, written, passage);
  }

  /** What is written is a column, or a piece of SQL. */
  protected useColumnsOf(table: string | undefined, kind: Access, written: string, passage: Passage): void {
    for (const { text, qualifier = table } of columnsIn(written)) {
      const spot = spotOf(text, passage, this.file);
      if (qualifier) this.file.useByName(kind, spot, SPACE.column, `${qualifier}.${text.toLowerCase()}`);
    }
  }

  /** In a condition, a key whose value has keys is a joined table. */
  protected override useKey(kind: Access, model: LinkedSymbol, [key, value]: Field, passage: Passage): void {
    const names = kind === "read" && value.is === "record" ? value.fields.map(([name]) => `${key}.${name}`) : [key];
    for (const name of names) this.useField(kind, model, name, passage);
  }
}

/** The names in a piece of SQL that may be columns. */
export function columnsIn(sql: string): Token[] {
  return statementsOf(sql).flatMap(namesIn);
}

/** Those of a subquery are not the model's. */
function namesIn(tokens: readonly Token[]): Token[] {
  if (tokens.some(({ key }) => key === "select")) return [];
  return tokens.flatMap((token, at) => {
    if (token.items) return namesIn(token.items);
    return isIdentifier(token) && tokens[at - 1]?.key !== "as" && tokens[at + 1]?.is !== "group" ? token : [];
  });
}
