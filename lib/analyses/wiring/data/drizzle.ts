/** Drizzle's tables, which are constants, and the queries that take one. */

import { type Expr, lastName } from "../../../languages/expr.ts";
import type { LinkedSymbol } from "../../../link/units.ts";
import { type Site, siteOf } from "../../../link/values.ts";
import { callsIn } from "../../calls.ts";
import { SPACE } from "../spaces.ts";
import type { Convention, Wiring } from "../wiring.ts";

const MAKER = /^(?:pg|mysql|sqlite)Table$/;
const READING = /^(?:from|(?:inner|left|right|full)Join)$/;
const WRITING = /^(?:insert|update|delete)$/;

export const drizzle: Convention = {
  families: ["javascript"],
  wire(file) {
    for (const symbol of file.unit.symbols) {
      const name = tableNameOf(symbol, file);
      if (name) file.giveName(symbol, SPACE.table, name.toLowerCase());
    }
    for (const { call: { callee, args }, site } of callsIn(file.unit, (it) => READING.test(it) || WRITING.test(it))) {
      const table = args[0] && tableIn(args[0], site, file);
      if (table && callee.is === "member") {
        file.use(WRITING.test(callee.name) ? "write" : "read", { ...site, line: callee.line }, table);
      }
    }
  },
};

function tableIn(expr: Expr, site: Site, file: Wiring): LinkedSymbol | undefined {
  const symbol = lastName(expr) === undefined ? undefined : file.symbolNamed(expr, site);
  return symbol && tableNameOf(symbol, file) ? symbol : undefined;
}

function tableNameOf(symbol: LinkedSymbol, file: Wiring): string | undefined {
  const { value } = symbol.definition, call = value?.is === "call" ? symbol.facts.calls[value.index] : undefined;
  return call && MAKER.test(lastName(call.callee) ?? "") ? file.origins.text(call.args[0], siteOf(symbol)) : undefined;
}
