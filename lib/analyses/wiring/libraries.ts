/** The libraries whose values the linker is told of, since no declaration shows them. */

import type { Evaluator } from "../../link/evaluator.ts";
import type { LibraryTypes } from "../../link/inference/library_types.ts";
import { AngularTypes } from "./browser/angular.ts";
import { ActiveRecordTypes } from "./data/active_record.ts";
import { DjangoTypes } from "./data/django_types.ts";
import { EloquentTypes } from "./data/eloquent.ts";
import { PrismaTypes } from "./data/prisma.ts";
import { SqlAlchemyTypes } from "./data/sqlalchemy.ts";
import { TypeOrmTypes } from "./data/typeorm.ts";
import { RailsHelpers } from "./templates/rails_helpers.ts";

/** By family of languages. The first to answer is believed. */
const LIBRARIES: Readonly<Record<string, readonly (new (evaluator: Evaluator) => LibraryTypes)[]>> = {
  javascript: [PrismaTypes, TypeOrmTypes, AngularTypes],
  php: [EloquentTypes],
  python: [DjangoTypes, SqlAlchemyTypes],
  ruby: [RailsHelpers, ActiveRecordTypes],
  template: [AngularTypes],
};

export function librariesOf(family: string, evaluator: Evaluator): LibraryTypes[] {
  return LIBRARIES[family]?.map((Library) => new Library(evaluator)) ?? [];
}
