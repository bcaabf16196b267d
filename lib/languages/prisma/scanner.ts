/** A model of Prisma is a table, and answers to the name that it has in the database. So do its columns. */

import type { Expr } from "../expr.ts";
import { type CodeFacts, type GivenName, noFacts } from "../facts.ts";
import { prismaModelsIn } from "./schema.ts";

const SCALAR = /^(?:String|Boolean|Int|BigInt|Float|Decimal|DateTime|Json|Bytes|Unsupported)$/;

export function scan(_path: string, source: string): CodeFacts {
  const code = noFacts(), givenNames: GivenName[] = [], models = prismaModelsIn(source);
  const modelNames = new Set(models.map(({ name }) => name));
  for (const { name, table = name, start, end, fields } of models) {
    const within = code.definitions.length;
    code.definitions.push({ name, kind: "table", visibility: "public", signature: `model ${name}`, start, end });
    givenNames.push({ space: "table", name: table.toLowerCase(), definition: within });
    for (const { name, column = name, type: written, line } of fields) {
      const typeName = written.replace(/\W/g, ""), isRelation = modelNames.has(typeName);
      const element: Expr = { is: "name", name: typeName, line };
      const definition = code.definitions.push({
        name,
        kind: isRelation ? "field" : "column",
        visibility: "public",
        signature: `${name} ${written}`,
        start: line,
        end: line,
        within,
        type: SCALAR.test(typeName) ? undefined : written.endsWith("[]") ? { is: "collection", element } : element,
      }) - 1;
      if (!isRelation) givenNames.push({ space: "column", name: `${table}.${column}`.toLowerCase(), definition });
    }
  }
  return { ...code, givenNames };
}
