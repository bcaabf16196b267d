/** Django's models. */

import { lastName } from "../../languages/expr.ts";
import { citeSymbol } from "../../link/graph.ts";
import type { LinkedSymbol } from "../../link/units.ts";
import { siteOf } from "../../link/values.ts";
import { type Detector, importing } from "../analysis.ts";
import { argumentOf, isTrue, keywordOf } from "../calls.ts";
import type { Lookup } from "../lookup.ts";
import { attributesOf, callOf, classesDeriving, settingOf, targetOf } from "./python.ts";
import type { ClassModel, DataModel, ModelField } from "./types.ts";

export const DJANGO_BASE =
  /^django\.(?:(?:contrib\.gis\.)?db\.models\.(?:base\.)?Model|contrib\.auth\.\w+\.Abstract(?:Base)?User)$/;
const RELATION = /(?:ForeignKey|OneToOneField|ManyToManyField)$/;
const FIELD = /(?:Field|ForeignKey)$/;

const LIBRARY = importing(/^django\./);

export const djangoModels: Detector<DataModel> = {
  traits: [LIBRARY],
  find: (tracer) => classesDeriving(DJANGO_BASE, LIBRARY, tracer).flatMap((type) => djangoModelOf(type, tracer) ?? []),
};

/** Nothing for an abstract model. */
export function djangoModelOf(type: LinkedSymbol, lookup: Lookup): ClassModel | undefined {
  const meta = type.members.find(({ name }) => name === "Meta");
  return isTrue(settingOf(meta, "abstract")) ? undefined : {
    name: type.name,
    framework: "Django",
    table: lookup.origins.text(settingOf(meta, "db_table"), siteOf(type)),
    symbol: type,
    fields: attributesOf(type, lookup).flatMap((attribute) => fieldOf(attribute, lookup) ?? []),
    cite: citeSymbol(type),
  };
}

function fieldOf(attribute: LinkedSymbol, lookup: Lookup): ModelField | undefined {
  const made = callOf(attribute, lookup);
  const classes = made ? lookup.outsideTypes(made) : [];
  if (!made || !classes.some((name) => FIELD.test(name))) return undefined;
  const { call, site } = made;
  const isRelation = classes.some((name) => RELATION.test(name));
  return {
    name: attribute.name,
    type: lastName(call.callee),
    column: lookup.origins.text(keywordOf(call, "db_column"), site),
    primaryKey: isTrue(keywordOf(call, "primary_key")) || undefined,
    unique: isTrue(keywordOf(call, "unique")) || undefined,
    nullable: isTrue(keywordOf(call, "null")) || undefined,
    references: isRelation ? targetOf(argumentOf(call, 0, "to"), site, lookup) : undefined,
    cite: citeSymbol(attribute),
  };
}
