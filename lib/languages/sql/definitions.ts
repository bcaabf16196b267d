/** Reads the statements that create, alter and drop tables. */

import type { Declared, SchemaFacts } from "../schema.ts";
import { skipping, splitAt, type Token } from "./tokens.ts";

const CONDITION = /^(?:if|not|exists|only)$/;
const TABLE_MODIFIER = /^(?:or|replace|unlogged|virtual|materialized|external)$/;
/** What stands among the columns, and is none. */
const CONSTRAINT = /^(?:constraint|primary|foreign|unique|check|exclude|like|fulltext|spatial|projection|partition)$/;
/** These start an index in MySQL, and are the names of columns elsewhere. */
const INDEX = /^(?:key|index)$/;
const TYPE = /^(?:n?(?:var)?char|character|(?:tiny|small|big)?int|text|varbinary|numeric|decimal|string|fixedstring)/;

const isName = (token: Token | undefined): token is Token => token?.is === "word" || token?.is === "name";
const listIn = (tokens: readonly Token[]) => splitAt(tokens, (key) => key === ",");

/** Applies a statement to the schema, if it is one of those. */
export function readDefinition([verb, ...rest]: readonly Token[], schema: SchemaFacts): void {
  const [sort, ...subject] = skipping(TABLE_MODIFIER, rest);
  if (sort?.key !== "table" && sort?.key !== "view") return;
  const named = skipping(CONDITION, subject), [table, ...details] = named;
  if (!isName(table)) return;
  if (verb.key === "create") create(verb, sort, table, details, schema);
  else if (verb.key === "alter") { for (const action of listIn(details)) alter(table.text, action, schema); }
  else if (verb.key === "drop") { for (const [name] of listIn(named)) isName(name) && schema.drop(name.text); }
  else if (verb.key === "rename") {
    for (const [old, , name] of listIn(named)) isName(name) && schema.createTable(renamed(old.text, name));
  }
}

function create(verb: Token, sort: Token, table: Token, details: readonly Token[], schema: SchemaFacts): void {
  const body = details.find(({ is, key }) => is === "group" || key === "as");
  if (!body) return;
  const signature = `${verb.text} ${sort.text} ${table.text}`;
  schema.createTable({ name: table.text, signature, start: verb.line, end: body.endLine ?? table.line });
  for (const item of listIn(body.items ?? [])) if (isColumn(item)) schema.addColumn(table.text, columnOf(item));
}

function alter(table: string, [action, ...rest]: readonly Token[], schema: SchemaFacts): void {
  const subject = skipping(CONDITION, rest[0]?.key === "column" ? rest.slice(1) : rest),
    [first, second, third] = subject;
  if (!isName(first)) return;
  switch (action.key) {
    case "add":
      return isColumn(subject) ? schema.addColumn(table, columnOf(subject)) : undefined;
    case "drop":
      return rest[0].key === "column" || subject.length === 1 ? schema.drop(table, first.text) : undefined;
    case "change":
      return isName(second)
        ? schema.addColumn(table, { ...columnOf(subject.slice(1)), renames: first.text })
        : undefined;
    case "rename":
      if (first.key === "to" && isName(second)) schema.createTable(renamed(table, second));
      else if (second?.key === "to" && isName(third)) schema.addColumn(table, renamed(first.text, third));
  }
}

function isColumn([name, next]: readonly Token[]): boolean {
  return isName(name) && !CONSTRAINT.test(name.key) && (!INDEX.test(name.key) || TYPE.test(next?.key));
}

/** Its signature ends with its type, so no default value is kept. */
function columnOf([name, type]: readonly Token[]): Declared {
  const signature = isName(type) ? `${name.text} ${type.text}` : name.text;
  return { name: name.text, signature, start: name.line, end: name.line };
}

function renamed(renames: string, { text, line }: Token): Declared {
  return { name: text, signature: `${renames} renamed to ${text}`, start: line, end: line, renames };
}
