/** Prisma's schema files, which give each field a line. */

import type { Span } from "../../base/cite.ts";
import { linesOf } from "../../base/text.ts";

export interface PrismaField {
  name: string;
  /** As written, with its `?` or `[]`. */
  type: string;
  /** What `@map` calls it. */
  column?: string;
  primaryKey?: true;
  unique?: true;
  nullable?: true;
  line: number;
}

export interface PrismaModel extends Span {
  name: string;
  /** What `@@map` calls it. */
  table?: string;
  fields: PrismaField[];
}

const STRING_OR_COMMENT = /"[^"\n]{0,500}"|\/\/.*/g;
const MAPPED_NAME = /@map\(\s*(?:name:\s*)?"([^"]*)"/;

/** The models and views of one file. */
export function prismaModelsIn(text: string): PrismaModel[] {
  const models: PrismaModel[] = [];
  let open: PrismaModel | undefined;
  for (const [index, written] of linesOf(text).entries()) {
    const line = written.replace(STRING_OR_COMMENT, (found) => found.startsWith('"') ? found : "").trim();
    const name = /^(?:model|view)\s+(\w+)\s*\{/.exec(line)?.[1];
    if (name) models.push(open = { name, fields: [], start: index + 1, end: index + 1 });
    if (!open || name) continue;
    open.end = index + 1;
    if (line.startsWith("}")) open = undefined;
    else if (line.startsWith("@@")) readBlockAttribute(open, line);
    else {
      const field = fieldOf(line);
      if (field) open.fields.push({ ...field, line: index + 1 });
    }
  }
  return models;
}

function fieldOf(line: string): Omit<PrismaField, "line"> | undefined {
  const [, name, type] = /^(\w+)\s+(\w+(?:\[\]|\?)?)/.exec(line) ?? [];
  const attributes = line.replace(STRING_OR_COMMENT, "");
  return name === undefined ? undefined : {
    name,
    type,
    column: MAPPED_NAME.exec(line)?.[1],
    primaryKey: /@id\b/.test(attributes) || undefined,
    unique: /@unique\b/.test(attributes) || undefined,
    nullable: type.endsWith("?") || undefined,
  };
}

function readBlockAttribute(model: PrismaModel, line: string): void {
  if (line.startsWith("@@map")) model.table ??= MAPPED_NAME.exec(line)?.[1];
  const keys: string[] = /^@@id\([^[]*\[([^\]]*)/.exec(line)?.[1].match(/\w+/g) ?? [];
  for (const field of model.fields) if (keys.includes(field.name)) field.primaryKey = true;
}
