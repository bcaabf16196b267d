/** The models of Prisma's schema files, as the pages list them. */

import { citeLine } from "../base/cite.ts";
import { prismaModelsIn } from "../languages/prisma/schema.ts";
import type { SchemaModel } from "./models.ts";

/** Which fields are relations is known only once all files are read. */
export function readPrismaSchema(path: string, text: string): SchemaModel[] {
  return prismaModelsIn(text).map(({ name, table, start, end, fields }) => ({
    name,
    framework: "Prisma",
    table,
    fields: fields.map(({ line, ...field }) => ({ ...field, cite: citeLine(path, line) })),
    cite: { path, start, end },
  }));
}
