/** SQLAlchemy's mapped classes and tables, also by way of Flask-SQLAlchemy and SQLModel. */

import { lastName } from "../../languages/expr.ts";
import { argumentOf, callsIn, citeCall, isTrue, keywordOf, type PlacedCall, type Survey } from "../linker/survey.ts";
import type { LinkedSymbol } from "../linker/units.ts";
import { siteOf } from "../linker/values.ts";
import { citeSymbol } from "../types.ts";
import { attributesOf, callOf, classesDeriving, settingOf, targetOf } from "./python.ts";
import type { DataModel, ModelField } from "./types.ts";

const LIBRARY = /^(?:(?:flask_)?sqlalchemy|sqlmodel)\b/;
const BASE = /^(?:flask_)?sqlalchemy\b.*\.(?:DeclarativeBase(?:NoMeta)?|(?:declarative|generate)_base\(\)|Model)$/;

export function sqlAlchemyModels(survey: Survey): DataModel[] {
  const mapped = classesDeriving(BASE, LIBRARY, survey).filter((type) => isMapped(type, survey));
  const tables = survey.unitsUsing(LIBRARY).flatMap((unit) => callsIn(unit, (name) => name === "Table"));
  return [
    ...mapped.map((type) => modelOf(type, "SQLAlchemy", survey)),
    ...tables.flatMap((table) => tableOf(table, survey) ?? []),
  ];
}

/** Without `table=True` such a class only validates data. */
export function sqlModelModels(survey: Survey): DataModel[] {
  return classesDeriving(/^sqlmodel\.SQLModel$/, LIBRARY, survey)
    .filter(({ definition: { value } }) =>
      value?.is === "record" && value.fields.some(([key, given]) => key === "table" && isTrue(given))
    ).map((type) => modelOf(type, "SQLModel", survey));
}

/** Neither an abstract class, nor the project's own `Base`. */
function isMapped(type: LinkedSymbol, survey: Survey): boolean {
  const isBase = type.definition.bases!.some((base) =>
    /\.DeclarativeBase\w*$/.test(survey.outsideName(base.type, siteOf(type)) ?? "")
  );
  return !isBase && !isTrue(settingOf(type, "__abstract__"));
}

function modelOf(type: LinkedSymbol, framework: string, survey: Survey): DataModel {
  const isField = (attribute: LinkedSymbol, role = "") =>
    framework === "SQLModel"
      ? attribute.definition.type && !/^_|: (?:\w+\.)?ClassVar\b/.test(attribute.signature)
      : /^(?:Column|mapped_column|relationship)$/.test(role) || attribute.signature.includes("Mapped[");
  return {
    name: type.name,
    framework,
    table: survey.origins.text(settingOf(type, "__tablename__"), siteOf(type)),
    symbol: type,
    fields: attributesOf(type, survey).flatMap((attribute) => {
      const made = callOf(attribute, survey);
      return isField(attribute, made && roleOf(made, survey)) ? fieldOf(attribute, made, survey) : [];
    }),
    cite: citeSymbol(type),
  };
}

function fieldOf(attribute: LinkedSymbol, made: PlacedCall | undefined, survey: Survey): ModelField {
  const { name, signature, definition: { type } } = attribute;
  const written = type && signature.slice(signature.indexOf(":") + 1).split(" = ")[0].trim();
  const isRelation = made && roleOf(made, survey)?.toLowerCase() === "relationship";
  const column = made && !isRelation ? columnOf(made, survey) : {};
  const named = isRelation ? targetOf(argumentOf(made.call, 0, "argument"), made.site, survey) : undefined;
  const isOptional = type?.is === "either" && type.options.some((it) => it.is === "literal" && it.value === "null");
  return {
    name,
    ...column,
    type: written?.replace(/^(?:\w+\.)?Mapped\[(.*)\]$/, "$1") ?? column.type,
    nullable: made && keywordOf(made.call, "nullable")
      ? column.nullable
      : isOptional && !column.primaryKey || undefined,
    references: isRelation ? named ?? survey.typeHeldBy(attribute)?.name : column.references,
    cite: citeSymbol(attribute),
  };
}

/** The name of the library's function or class that a call calls. */
function roleOf({ call, site }: PlacedCall, survey: Survey): string | undefined {
  return LIBRARY.test(survey.outsideName(call.callee, site) ?? "") ? lastName(call.callee) : undefined;
}

function columnOf({ call, site }: PlacedCall, survey: Survey): Partial<ModelField> {
  const parts = call.args.map((arg) => survey.origins.callBehind(arg, site));
  const foreignKey = parts.find((part) => part && roleOf(part, survey) === "ForeignKey");
  const names = call.args.map((arg, i) => lastName(parts[i]?.call.callee ?? arg));
  return {
    type: names.find((name) => name && name !== "ForeignKey"),
    primaryKey: isTrue(keywordOf(call, "primary_key")) || undefined,
    unique: isTrue(keywordOf(call, "unique")) || undefined,
    nullable: isTrue(keywordOf(call, "nullable")) || undefined,
    references: foreignKey
      ? targetOf(foreignKey.call.args[0], foreignKey.site, survey)
      : targetOf(keywordOf(call, "foreign_key"), site, survey),
  };
}

/** `Table("followers", metadata, Column("id", Integer), …)` */
function tableOf(placed: PlacedCall, survey: Survey): DataModel | undefined {
  const { call, site } = placed;
  const name = roleOf(placed, survey) && survey.origins.text(call.args[0], site);
  const fields = call.args.flatMap((arg): ModelField[] => {
    const column = name ? survey.origins.callBehind(arg, site) : undefined;
    const field = column && roleOf(column, survey) === "Column" &&
      survey.origins.text(column.call.args[0], column.site);
    return field ? [{ name: field, ...columnOf(column, survey), cite: citeCall(column) }] : [];
  });
  return name && fields.length > 0
    ? { name, framework: "SQLAlchemy", table: name, fields, cite: citeCall(placed) }
    : undefined;
}
