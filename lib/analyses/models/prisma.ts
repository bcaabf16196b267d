/** Joins the models of Prisma's schema files. */

import type { DataModel } from "./types.ts";

/** The models of all schema files, with each field whose type is one of them marked as pointing there. */
export function linkPrismaModels(models: readonly DataModel[]): DataModel[] {
  const names = new Set(models.map(({ name }) => name));
  return models.map((model) => ({
    ...model,
    fields: model.fields.map((field) => {
      const target = field.type!.replace(/\W/g, "");
      return names.has(target) ? { ...field, references: target } : field;
    }),
  }));
}
