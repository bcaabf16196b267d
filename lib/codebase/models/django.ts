/** Django's models. */

import { lastName } from "../../languages/expr.ts";
import { argumentOf, isTrue, keywordOf, type Survey } from "../linker/survey.ts";
import type { LinkedSymbol } from "../linker/units.ts";
import { siteOf } from "../linker/values.ts";
import { citeSymbol } from "../types.ts";
import { attributesOf, callOf, classesDeriving, settingOf, targetOf } from "./python.ts";
import type { DataModel, ModelField } from "./types.ts";

const BASE = /^django\.(?:(?:contrib\.gis\.)?db\.models\.(?:base\.)?Model|contrib\.auth\.\w+\.Abstract(?:Base)?User)$/;
const RELATION = /(?:ForeignKey|OneToOneField|ManyToManyField)$/;
const FIELD = /(?:Field|ForeignKey)$/;

export function djangoModels(survey: Survey): DataModel[] {
  return classesDeriving(BASE, /^django\./, survey).flatMap((type) => {
    const meta = type.members.find(({ name }) => name === "Meta");
    if (isTrue(settingOf(meta, "abstract"))) return [];
    return {
      name: type.name,
      framework: "Django",
      table: survey.origins.text(settingOf(meta, "db_table"), siteOf(type)),
      symbol: type,
      fields: attributesOf(type, survey).flatMap((attribute) => fieldOf(attribute, survey) ?? []),
      cite: citeSymbol(type),
    };
  });
}

function fieldOf(attribute: LinkedSymbol, survey: Survey): ModelField | undefined {
  const made = callOf(attribute, survey);
  const classes = made ? survey.outsideTypes(made) : [];
  if (!made || !classes.some((name) => FIELD.test(name))) return undefined;
  const { call, site } = made;
  const isRelation = classes.some((name) => RELATION.test(name));
  return {
    name: attribute.name,
    type: lastName(call.callee),
    primaryKey: isTrue(keywordOf(call, "primary_key")) || undefined,
    unique: isTrue(keywordOf(call, "unique")) || undefined,
    nullable: isTrue(keywordOf(call, "null")) || undefined,
    references: isRelation ? targetOf(argumentOf(call, 0, "to"), site, survey) : undefined,
    cite: citeSymbol(attribute),
  };
}
