/** SQLAlchemy's mapped classes and tables, also by way of Flask-SQLAlchemy and SQLModel. */

import { lastName } from "../../languages/expr.ts";
import { citeSymbol } from "../../link/graph.ts";
import type { LinkedSymbol } from "../../link/units.ts";
import { siteOf } from "../../link/values.ts";
import { calling, type Detector, importing } from "../analysis.ts";
import { argumentOf, callsIn, citeCall, isTrue, keywordOf, type PlacedCall } from "../calls.ts";
import type { Lookup } from "../lookup.ts";
import { attributesOf, callOf, classesDeriving, settingOf, targetOf } from "./python.ts";
import type { ClassModel, DataModel, ModelField } from "./types.ts";

export const SQLALCHEMY_MODULES = /^(?:(?:flask_)?sqlalchemy|sqlmodel)\b/;
const LIBRARY = importing(SQLALCHEMY_MODULES);
const isTable = (name: string) => name === "Table";
const MAKING_TABLES = calling("Table", isTable);
export const SQLMODEL_BASE = /^sqlmodel\.SQLModel$/;
export const SQLALCHEMY_BASE =
  /^(?:flask_)?sqlalchemy\b.*\.(?:DeclarativeBase(?:NoMeta)?|(?:declarative|generate)_base\(\)|Model)$/;

export const sqlAlchemyModels: Detector<DataModel> = {
  traits: [LIBRARY, MAKING_TABLES],
  find(tracer) {
    const classes = classesDeriving(SQLALCHEMY_BASE, LIBRARY, tracer);
    const tables = tracer.candidatesUsing(LIBRARY, MAKING_TABLES).flatMap((unit) => callsIn(unit, isTable));
    return [
      ...classes.flatMap((type) => mappedModelOf(type, tracer) ?? []),
      ...tables.flatMap((table) => tableOf(table, tracer) ?? []),
    ];
  },
};

export const sqlModelModels: Detector<DataModel> = {
  traits: [LIBRARY],
  find: (tracer) =>
    classesDeriving(SQLMODEL_BASE, LIBRARY, tracer).flatMap((type) => mappedModelOf(type, tracer) ?? []),
};

/** Nothing for a class of either library that has no table. Without `table=True`, one of SQLModel only validates. */
export function mappedModelOf(type: LinkedSymbol, lookup: Lookup): ClassModel | undefined {
  if (!lookup.outsideBases(type).some((name) => SQLMODEL_BASE.test(name))) {
    return isMapped(type, lookup) ? modelOf(type, "SQLAlchemy", lookup) : undefined;
  }
  const { value } = type.definition;
  const isTable = value?.is === "record" && value.fields.some(([key, given]) => key === "table" && isTrue(given));
  return isTable ? modelOf(type, "SQLModel", lookup) : undefined;
}

/** Neither an abstract class, nor the project's own `Base`. */
function isMapped(type: LinkedSymbol, lookup: Lookup): boolean {
  const isBase = type.definition.bases!.some((base) =>
    /\.DeclarativeBase\w*$/.test(lookup.outsideName(base.type, siteOf(type)) ?? "")
  );
  return !isBase && !isTrue(settingOf(type, "__abstract__"));
}

function modelOf(type: LinkedSymbol, framework: string, lookup: Lookup): ClassModel {
  const isField = (attribute: LinkedSymbol, role = "") =>
    framework === "SQLModel"
      ? attribute.definition.type && !/^_|: (?:\w+\.)?ClassVar\b/.test(attribute.signature)
      : /^(?:Column|mapped_column|relationship)$/.test(role) || attribute.signature.includes("Mapped[");
  return {
    name: type.name,
    framework,
    table: lookup.origins.text(settingOf(type, "__tablename__"), siteOf(type)),
    symbol: type,
    fields: attributesOf(type, lookup).flatMap((attribute) => {
      const made = callOf(attribute, lookup);
      return isField(attribute, made && roleOf(made, lookup)) ? fieldOf(attribute, made, lookup) : [];
    }),
    cite: citeSymbol(type),
  };
}

function fieldOf(attribute: LinkedSymbol, made: PlacedCall | undefined, lookup: Lookup): ModelField {
  const { name, signature, definition: { type } } = attribute;
  const written = type && signature.slice(signature.indexOf(":") + 1).split(" = ")[0].trim();
  const isRelation = made && roleOf(made, lookup)?.toLowerCase() === "relationship";
  const column = made && !isRelation ? columnOf(made, lookup) : {};
  const named = isRelation ? targetOf(argumentOf(made.call, 0, "argument"), made.site, lookup) : undefined;
  const isOptional = type?.is === "either" && type.options.some((it) => it.is === "literal" && it.value === "null");
  return {
    name,
    ...column,
    column: made && !isRelation && made.call.args[0]?.is === "text" ? made.call.args[0].value : undefined,
    type: written?.replace(/^(?:\w+\.)?Mapped\[(.*)\]$/, "$1") ?? column.type,
    nullable: made && keywordOf(made.call, "nullable")
      ? column.nullable
      : isOptional && !column.primaryKey || undefined,
    references: isRelation ? named ?? lookup.typeHeldBy(attribute)?.name : column.references,
    cite: citeSymbol(attribute),
  };
}

/** The name of the library's function or class that a call calls. */
function roleOf({ call, site }: PlacedCall, lookup: Lookup): string | undefined {
  return SQLALCHEMY_MODULES.test(lookup.outsideName(call.callee, site) ?? "") ? lastName(call.callee) : undefined;
}

function columnOf({ call, site }: PlacedCall, lookup: Lookup): Partial<ModelField> {
  const parts = call.args.map((arg) => lookup.origins.callBehind(arg, site));
  const foreignKey = parts.find((part) => part && roleOf(part, lookup) === "ForeignKey");
  const names = call.args.map((arg, i) => lastName(parts[i]?.call.callee ?? arg));
  return {
    type: names.find((name) => name && name !== "ForeignKey"),
    primaryKey: isTrue(keywordOf(call, "primary_key")) || undefined,
    unique: isTrue(keywordOf(call, "unique")) || undefined,
    nullable: isTrue(keywordOf(call, "nullable")) || undefined,
    references: foreignKey
      ? targetOf(foreignKey.call.args[0], foreignKey.site, lookup)
      : targetOf(keywordOf(call, "foreign_key"), site, lookup),
  };
}

/** `Table("followers", metadata, Column("id", Integer), …)` */
function tableOf(placed: PlacedCall, lookup: Lookup): DataModel | undefined {
  const { call, site } = placed;
  const name = roleOf(placed, lookup) && lookup.origins.text(call.args[0], site);
  const fields = call.args.flatMap((arg): ModelField[] => {
    const column = name ? lookup.origins.callBehind(arg, site) : undefined;
    const field = column && roleOf(column, lookup) === "Column" &&
      lookup.origins.text(column.call.args[0], column.site);
    return field ? [{ name: field, ...columnOf(column, lookup), cite: citeCall(column) }] : [];
  });
  return name && fields.length > 0
    ? { name, framework: "SQLAlchemy", table: name, fields, cite: citeCall(placed) }
    : undefined;
}
