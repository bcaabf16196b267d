/** The entities of Jakarta Persistence, in Java and Kotlin. */

import type { Call } from "../../languages/facts.ts";
import { citeSymbol } from "../../link/graph.ts";
import { PART } from "../../link/reads.ts";
import type { LinkedSymbol } from "../../link/units.ts";
import { siteOf } from "../../link/values.ts";
import { type Detector, importing } from "../analysis.ts";
import { isTrue, keywordOf } from "../calls.ts";
import type { Lookup } from "../lookup.ts";
import type { ClassModel, DataModel, ModelField } from "./types.ts";

const PACKAGE = /^(?:jakarta|javax)\.persistence\b\.?/;
const MODIFIERS = /\b(?:private|protected|public|final|volatile) /g;
const RELATIONS = ["OneToOne", "OneToMany", "ManyToOne", "ManyToMany"];

const LIBRARY = importing(PACKAGE);

export const jpaModels: Detector<DataModel> = {
  traits: [LIBRARY],
  find(tracer) {
    const classes = tracer.unitsUsing(LIBRARY).flatMap(({ symbols }) => symbols).filter(({ kind }) => kind === "class");
    return classes.flatMap((type) => jpaModelOf(type, tracer) ?? []);
  },
};

/** Nothing for a class that is no entity. */
export function jpaModelOf(type: LinkedSymbol, lookup: Lookup): ClassModel | undefined {
  const annotations = annotationsOf(type, lookup);
  if (!annotations.has("Entity")) return undefined;
  const table = annotations.get("Table");
  const mapped = lookup.ancestry(type).toReversed().filter((ancestor) =>
    ["Entity", "MappedSuperclass"].some((name) => annotationsOf(ancestor, lookup).has(name))
  );
  return {
    name: type.name,
    framework: "JPA",
    table: table && lookup.origins.text(keywordOf(table, "name"), siteOf(type)),
    symbol: type,
    fields: mapped.flatMap(({ members }) => members).flatMap((member) => fieldOf(member, lookup) ?? []),
    cite: citeSymbol(type),
  };
}

/** The annotations of the package, whether imported by name or with the whole of it. */
function annotationsOf(symbol: LinkedSymbol, lookup: Lookup): Map<string, Call> {
  lookup.index.reads.add(symbol.path, PART.imports);
  const hasAll = symbol.facts.imports.some(({ specifier, isWildcard }) => isWildcard && PACKAGE.test(specifier));
  return new Map(
    lookup.decoratorsOf(symbol).filter(({ name = "." }) => PACKAGE.test(name) || (hasAll && !name.includes(".")))
      .map(({ name, call }) => [name!.replace(PACKAGE, ""), call]),
  );
}

function fieldOf(member: LinkedSymbol, lookup: Lookup): ModelField | undefined {
  const { name, kind, signature, definition: { isStatic } } = member;
  if ((kind !== "field" && kind !== "property") || isStatic || /\btransient /.test(signature)) return undefined;
  const annotations = annotationsOf(member, lookup);
  if (annotations.has("Transient")) return undefined;
  const column = annotations.get("Column") ?? annotations.get("JoinColumn");
  const isRelation = RELATIONS.some((relation) => annotations.has(relation));
  return {
    name,
    type: typeIn(member),
    column: column && lookup.origins.text(keywordOf(column, "name"), siteOf(member)),
    primaryKey: annotations.has("Id") || annotations.has("EmbeddedId") || undefined,
    unique: isTrue(column && keywordOf(column, "unique")) || undefined,
    nullable: isTrue(column && keywordOf(column, "nullable")) || undefined,
    references: isRelation ? lookup.typeHeldBy(member)?.name : undefined,
    cite: citeSymbol(member),
  };
}

/** Java writes a field's type before its name, and Kotlin after. */
function typeIn({ name, signature }: LinkedSymbol): string {
  const declared = signature.split(" = ", 1)[0];
  const [, after] = declared.split(`${name}:`);
  return (after ?? declared.slice(0, declared.lastIndexOf(name)).replace(MODIFIERS, "")).trim();
}
