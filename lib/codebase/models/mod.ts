/** Finds what a codebase stores as tables. */

import { sortedBy } from "../../base/order.ts";
import type { FileFacts } from "../../facts/types.ts";
import type { Survey } from "../linker/survey.ts";
import { djangoModels } from "./django.ts";
import { jpaModels } from "./jpa.ts";
import { linkPrismaModels } from "./prisma.ts";
import { sqlAlchemyModels, sqlModelModels } from "./sqlalchemy.ts";
import type { DataModel } from "./types.ts";

const DETECTORS: readonly ((survey: Survey) => DataModel[])[] = [
  djangoModels,
  jpaModels,
  sqlAlchemyModels,
  sqlModelModels,
];

export function findModels(survey: Survey, facts: ReadonlyMap<string, FileFacts>): DataModel[] {
  const inSchemas = [...facts].flatMap(([path, { models }]) => models && !survey.isSample(path) ? models : []);
  const models = [...DETECTORS.flatMap((find) => find(survey)), ...linkPrismaModels(inSchemas)];
  return sortedBy(models, ({ name }) => name, ({ cite }) => cite.path, ({ cite }) => cite.start);
}
