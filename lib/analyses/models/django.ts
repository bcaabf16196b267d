/** Django's models. */

import { lastName } from "../../languages/expr.ts";
import { citeSymbol } from "../../link/graph.ts";
import type { LinkedSymbol } from "../../link/units.ts";
import { siteOf } from "../../link/values.ts";
import { type Detector, importing } from "../analysis.ts";
import { argumentOf, isTrue, keywordOf } from "../calls.ts";
import type { ValueTracer } from "../value_tracer.ts";
import { attributesOf, callOf, classesDeriving, settingOf, targetOf } from "./python.ts";
import type { DataModel, ModelField } from "./types.ts";

const BASE = /^django\.(?:(?:contrib\.gis\.)?db\.models\.(?:base\.)?Model|contrib\.auth\.\w+\.Abstract(?:Base)?User)$/;
const RELATION = /(?:ForeignKey|OneToOneField|ManyToManyField)$/;
const FIELD = /(?:Field|ForeignKey)$/;

const LIBRARY = importing(/^django\./);

export const djangoModels: Detector<DataModel> = {
  traits: [LIBRARY],
  find(tracer) {
    return classesDeriving(BASE, LIBRARY, tracer).flatMap((type) => {
      const meta = type.members.find(({ name }) => name === "Meta");
      if (isTrue(settingOf(meta, "abstract"))) return [];
      return {
        name: type.name,
        framework: "Django",
        table: tracer.origins.text(settingOf(meta, "db_table"), siteOf(type)),
        symbol: type,
        fields: attributesOf(type, tracer).flatMap((attribute) => fieldOf(attribute, tracer) ?? []),
        cite: citeSymbol(type),
      };
    });
  },
};

function fieldOf(attribute: LinkedSymbol, tracer: ValueTracer): ModelField | undefined {
  const made = callOf(attribute, tracer);
  const classes = made ? tracer.outsideTypes(made) : [];
  if (!made || !classes.some((name) => FIELD.test(name))) return undefined;
  const { call, site } = made;
  const isRelation = classes.some((name) => RELATION.test(name));
  return {
    name: attribute.name,
    type: lastName(call.callee),
    primaryKey: isTrue(keywordOf(call, "primary_key")) || undefined,
    unique: isTrue(keywordOf(call, "unique")) || undefined,
    nullable: isTrue(keywordOf(call, "null")) || undefined,
    references: isRelation ? targetOf(argumentOf(call, 0, "to"), site, tracer) : undefined,
    cite: citeSymbol(attribute),
  };
}
