/** An application that has ClickHouse keeps it beside its main database, often with tables of the same names. */

/** Its engines, typed parameters, clauses and functions. */
const CLICKHOUSE =
  /MergeTree\b|\{\w+: ?[A-Z][\w()]*\}|\b(?:prewhere|PREWHERE)\b|\b(?:uniq(?:Exact)?|multiIf|toStartOf\w+)\(/;

/** What goes before the names of the tables in some SQL. `place` names the file and the function that it stands in. */
export function prefixFor(sql: string, place: string): string {
  return /clickhouse/i.test(place) || CLICKHOUSE.test(sql) ? "clickhouse:" : "";
}
