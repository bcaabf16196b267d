/** Prisma's schema files, which give each field a line. */

import { citeLine } from "../base/cite.ts";
import { linesOf } from "../base/text.ts";
import type { ModelField, SchemaModel } from "./models.ts";

const STRING_OR_COMMENT = /"[^"\n]{0,500}"|\/\/.*/g;

/** The models and views of one file. Which fields are relations is known only once all files are read. */
export function readPrismaSchema(path: string, text: string): SchemaModel[] {
  const models: SchemaModel[] = [];
  let open: SchemaModel | undefined;
  for (const [index, written] of linesOf(text).entries()) {
    const line = written.replace(STRING_OR_COMMENT, (found) => found.startsWith('"') ? found : "").trim();
    const cite = citeLine(path, index + 1);
    const name = /^(?:model|view)\s+(\w+)\s*\{/.exec(line)?.[1];
    if (name) models.push(open = { name, framework: "Prisma", fields: [], cite });
    if (!open || name) continue;
    open.cite.end = cite.end;
    if (line.startsWith("}")) open = undefined;
    else if (line.startsWith("@@")) readBlockAttribute(open, line);
    else {
      const field = fieldOf(line);
      if (field) open.fields.push({ ...field, cite });
    }
  }
  return models;
}

function fieldOf(line: string): Omit<ModelField, "cite"> | undefined {
  const [, name, type] = /^(\w+)\s+(\w+(?:\[\]|\?)?)/.exec(line) ?? [];
  const attributes = line.replace(STRING_OR_COMMENT, "");
  return name === undefined ? undefined : {
    name,
    type,
    primaryKey: /@id\b/.test(attributes) || undefined,
    unique: /@unique\b/.test(attributes) || undefined,
    nullable: type.endsWith("?") || undefined,
  };
}

function readBlockAttribute(model: SchemaModel, line: string): void {
  model.table ??= /^@@map\(\s*(?:name:\s*)?"([^"]*)"/.exec(line)?.[1];
  const keys: string[] = /^@@id\([^[]*\[([^\]]*)/.exec(line)?.[1].match(/\w+/g) ?? [];
  for (const field of model.fields) if (keys.includes(field.name)) field.primaryKey = true;
}
