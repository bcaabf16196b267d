/** SQLAlchemy's mapped classes and tables, also by way of Flask-SQLAlchemy and SQLModel. */

import { lastName } from "../../languages/expr.ts";
import { citeSymbol } from "../../link/graph.ts";
import type { LinkedSymbol } from "../../link/units.ts";
import { siteOf } from "../../link/values.ts";
import { calling, type Detector, importing } from "../analysis.ts";
import { argumentOf, callsIn, citeCall, isTrue, keywordOf, type PlacedCall } from "../calls.ts";
import type { ValueTracer } from "../value_tracer.ts";
import { attributesOf, callOf, classesDeriving, settingOf, targetOf } from "./python.ts";
import type { DataModel, ModelField } from "./types.ts";

const MODULES = /^(?:(?:flask_)?sqlalchemy|sqlmodel)\b/;
const LIBRARY = importing(MODULES);
const isTable = (name: string) => name === "Table";
const MAKING_TABLES = calling("Table", isTable);
const BASE = /^(?:flask_)?sqlalchemy\b.*\.(?:DeclarativeBase(?:NoMeta)?|(?:declarative|generate)_base\(\)|Model)$/;

export const sqlAlchemyModels: Detector<DataModel> = {
  traits: [LIBRARY, MAKING_TABLES],
  find(tracer) {
    const mapped = classesDeriving(BASE, LIBRARY, tracer).filter((type) => isMapped(type, tracer));
    const tables = tracer.candidatesUsing(LIBRARY, MAKING_TABLES).flatMap((unit) => callsIn(unit, isTable));
    return [
      ...mapped.map((type) => modelOf(type, "SQLAlchemy", tracer)),
      ...tables.flatMap((table) => tableOf(table, tracer) ?? []),
    ];
  },
};

/** Without `table=True` such a class only validates data. */
export const sqlModelModels: Detector<DataModel> = {
  traits: [LIBRARY],
  find(tracer) {
    return classesDeriving(/^sqlmodel\.SQLModel$/, LIBRARY, tracer)
      .filter(({ definition: { value } }) =>
        value?.is === "record" && value.fields.some(([key, given]) => key === "table" && isTrue(given))
      ).map((type) => modelOf(type, "SQLModel", tracer));
  },
};

/** Neither an abstract class, nor the project's own `Base`. */
function isMapped(type: LinkedSymbol, tracer: ValueTracer): boolean {
  const isBase = type.definition.bases!.some((base) =>
    /\.DeclarativeBase\w*$/.test(tracer.outsideName(base.type, siteOf(type)) ?? "")
  );
  return !isBase && !isTrue(settingOf(type, "__abstract__"));
}

function modelOf(type: LinkedSymbol, framework: string, tracer: ValueTracer): DataModel {
  const isField = (attribute: LinkedSymbol, role = "") =>
    framework === "SQLModel"
      ? attribute.definition.type && !/^_|: (?:\w+\.)?ClassVar\b/.test(attribute.signature)
      : /^(?:Column|mapped_column|relationship)$/.test(role) || attribute.signature.includes("Mapped[");
  return {
    name: type.name,
    framework,
    table: tracer.origins.text(settingOf(type, "__tablename__"), siteOf(type)),
    symbol: type,
    fields: attributesOf(type, tracer).flatMap((attribute) => {
      const made = callOf(attribute, tracer);
      return isField(attribute, made && roleOf(made, tracer)) ? fieldOf(attribute, made, tracer) : [];
    }),
    cite: citeSymbol(type),
  };
}

function fieldOf(attribute: LinkedSymbol, made: PlacedCall | undefined, tracer: ValueTracer): ModelField {
  const { name, signature, definition: { type } } = attribute;
  const written = type && signature.slice(signature.indexOf(":") + 1).split(" = ")[0].trim();
  const isRelation = made && roleOf(made, tracer)?.toLowerCase() === "relationship";
  const column = made && !isRelation ? columnOf(made, tracer) : {};
  const named = isRelation ? targetOf(argumentOf(made.call, 0, "argument"), made.site, tracer) : undefined;
  const isOptional = type?.is === "either" && type.options.some((it) => it.is === "literal" && it.value === "null");
  return {
    name,
    ...column,
    type: written?.replace(/^(?:\w+\.)?Mapped\[(.*)\]$/, "$1") ?? column.type,
    nullable: made && keywordOf(made.call, "nullable")
      ? column.nullable
      : isOptional && !column.primaryKey || undefined,
    references: isRelation ? named ?? tracer.typeHeldBy(attribute)?.name : column.references,
    cite: citeSymbol(attribute),
  };
}

/** The name of the library's function or class that a call calls. */
function roleOf({ call, site }: PlacedCall, tracer: ValueTracer): string | undefined {
  return MODULES.test(tracer.outsideName(call.callee, site) ?? "") ? lastName(call.callee) : undefined;
}

function columnOf({ call, site }: PlacedCall, tracer: ValueTracer): Partial<ModelField> {
  const parts = call.args.map((arg) => tracer.origins.callBehind(arg, site));
  const foreignKey = parts.find((part) => part && roleOf(part, tracer) === "ForeignKey");
  const names = call.args.map((arg, i) => lastName(parts[i]?.call.callee ?? arg));
  return {
    type: names.find((name) => name && name !== "ForeignKey"),
    primaryKey: isTrue(keywordOf(call, "primary_key")) || undefined,
    unique: isTrue(keywordOf(call, "unique")) || undefined,
    nullable: isTrue(keywordOf(call, "nullable")) || undefined,
    references: foreignKey
      ? targetOf(foreignKey.call.args[0], foreignKey.site, tracer)
      : targetOf(keywordOf(call, "foreign_key"), site, tracer),
  };
}

/** `Table("followers", metadata, Column("id", Integer), …)` */
function tableOf(placed: PlacedCall, tracer: ValueTracer): DataModel | undefined {
  const { call, site } = placed;
  const name = roleOf(placed, tracer) && tracer.origins.text(call.args[0], site);
  const fields = call.args.flatMap((arg): ModelField[] => {
    const column = name ? tracer.origins.callBehind(arg, site) : undefined;
    const field = column && roleOf(column, tracer) === "Column" &&
      tracer.origins.text(column.call.args[0], column.site);
    return field ? [{ name: field, ...columnOf(column, tracer), cite: citeCall(column) }] : [];
  });
  return name && fields.length > 0
    ? { name, framework: "SQLAlchemy", table: name, fields, cite: citeCall(placed) }
    : undefined;
}
