/** `config('mail.from')`, and the same through the repository and the facade. The keys are symbols of `config/`. */

import { type Expr, lastName } from "../../../languages/expr.ts";
import type { Call } from "../../../languages/facts.ts";
import { callsIn } from "../../calls.ts";
import { SPACE } from "../spaces.ts";
import type { Convention } from "../wiring.ts";

const METHODS = /^(?:config|get|has|string|integer|boolean|array|set|push|prepend)$/;
const WRITERS = /^(?:set|push|prepend)$/;

export const laravelSettings: Convention = {
  families: ["php"],
  wire(file) {
    const { unit } = file;
    for (const symbol of unit.symbols) if (symbol.kind === "setting") file.giveName(symbol, SPACE.setting, symbol.name);
    for (const { call: { callee, args: [key], start }, site } of callsIn(unit, (name) => METHODS.test(name))) {
      if (!key || !asksConfig(callee, unit.body.calls)) continue;
      const spot = { ...site, line: "line" in callee ? callee.line : start };
      if (key.is === "record") { for (const [name] of key.fields) file.useByName("write", spot, SPACE.setting, name); }
      const name = file.origins.text(key, site);
      if (name) file.useByName(WRITERS.test(lastName(callee)!) ? "write" : "read", spot, SPACE.setting, name);
    }
  },
};

function asksConfig(callee: Expr, calls: readonly Call[]): boolean {
  if (callee.is !== "member") return lastName(callee) === "config";
  if (callee.of.is !== "call") return lastName(callee.of) === "Config";
  const { callee: maker, args } = calls[callee.of.index];
  return maker.is === "name" && maker.name === "config" && args.length === 0;
}
