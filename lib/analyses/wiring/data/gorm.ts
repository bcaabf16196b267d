/** GORM. Nothing marks a struct as a model but that it is passed to a query, so the query gives it its names. */

import { firstOf } from "../../../base/collections.ts";
import { plural, snakeCase } from "../../../base/inflection.ts";
import { lastName } from "../../../languages/expr.ts";
import type { Call } from "../../../languages/facts.ts";
import { functionOf, type LinkedSymbol } from "../../../link/units.ts";
import { siteOf } from "../../../link/values.ts";
import { callsIn } from "../../calls.ts";
import { SPACE } from "../spaces.ts";
import type { Convention, Wiring } from "../wiring.ts";
import { columnsIn } from "./columns.ts";
import { type Access, queryMethods } from "./orm.ts";
import { passageOf, spotOf, stringsIn } from "./queries.ts";

const METHODS = queryMethods(
  ["First Last Take Find FindInBatches FirstOrInit Count Scan Rows", { table: "read" }],
  ["Pluck", { table: "read", strings: "first" }],
  ["Create CreateInBatches Save Delete FirstOrCreate Updates UpdateColumns", { table: "write", keys: "write" }],
  ["Update UpdateColumn", { table: "write", keys: "write", strings: "first" }],
  ["Where Or Not Order Group Having Select Omit Distinct", { keys: "read", strings: "first" }],
);
const LIBRARY = /^(?:gorm\.io|github\.com\/jinzhu)\/gorm\./;

export const gorm: Convention = {
  families: ["go"],
  wire(file) {
    const models = new Set<LinkedSymbol>();
    for (const { call, site } of callsIn(file.unit, (name) => METHODS.get(name)?.table !== undefined)) {
      if (!LIBRARY.test(file.outsideName(call.callee, site) ?? "")) continue;
      const chain = chainOf(call, file), isCalled = (name: string) => (it: Call) => lastName(it.callee) === name;
      const typed = chain.find(isCalled("Model")) ?? (isCalled("Scan")(call) ? undefined : call);
      const model = typed && !chain.some(isCalled("Table")) && !chain.some(isCalled("Raw")) && structIn(typed, file);
      if (!model) continue;
      models.add(model);
      for (const link of chain) wireCall(link, model, file);
    }
    for (const model of file.isSample(file.unit.path) ? [] : models) nameStruct(model, file);
  },
};

/** A call, and those that it is chained to. */
function chainOf(last: Call, { unit }: Wiring): Call[] {
  const chain = [last];
  for (const { callee } of chain) {
    if (callee.is === "member" && callee.of.is === "call") chain.push(unit.facts.calls[callee.of.index]);
  }
  return chain;
}

function structIn({ args, within }: Call, { evaluator, unit }: Wiring): LinkedSymbol | undefined {
  const value = args[0] && evaluator.underlying(evaluator.value(args[0], { unit, within }));
  const row = value?.is === "collection" ? value.element : value;
  return row?.is === "instance" && row.of.kind === "struct" ? row.of : undefined;
}

function wireCall(call: Call, model: LinkedSymbol, file: Wiring): void {
  const { table, keys = "read", strings } = METHODS.get(lastName(call.callee)!) ?? {}, passage = passageOf(call, file);
  if (table) file.use(table, { ...passage, line: passage.start }, model);
  const use = (kind: Access, name: string) => {
    const field = fieldsOf(model, file).find((it) => it.name === name || columnOf(it) === name);
    if (field) file.use(kind, spotOf(name, passage, file), field);
  };
  for (const { text, qualifier } of (strings ? stringsIn(call.args[0]) : []).flatMap(columnsIn)) {
    if (qualifier === undefined || qualifier === tableOf(model, file)) use(keys, text);
  }
}

function nameStruct(model: LinkedSymbol, file: Wiring): void {
  const table = tableOf(model, file);
  file.giveName(model, SPACE.table, table);
  for (const field of fieldsOf(model, file)) file.giveName(field, SPACE.column, `${table}.${columnOf(field)}`);
}

function tableOf(model: LinkedSymbol, file: Wiring): string {
  const stated = firstOf(
    file.evaluator.members.own(model, "TableName") ?? [],
    (method) => file.origins.text(functionOf(method)?.results[0], siteOf(method)),
  );
  return stated?.toLowerCase() ?? plural(snakeCase(model.name));
}

function fieldsOf(model: LinkedSymbol, file: Wiring): LinkedSymbol[] {
  return file.ancestry(model).flatMap((type) => type.membersOfKind("field"));
}

function columnOf({ name, signature }: LinkedSymbol): string {
  return /\bcolumn:(\w+)/.exec(signature)?.[1].toLowerCase() ?? snakeCase(name);
}
