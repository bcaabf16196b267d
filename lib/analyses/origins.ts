/** Where a value comes from and what text it has, for the detectors that read how a framework is being used. */

import type { Expr } from "../languages/expr.ts";
import type { Call } from "../languages/facts.ts";
import type { Evaluator } from "../link/evaluator.ts";
import type { LinkedSymbol } from "../link/units.ts";
import { type Site, siteOf } from "../link/values.ts";

/** An expression with the place where it stands. */
export interface Placed {
  expr: Expr;
  site: Site;
  /** The last variable, field or function on the way here. */
  symbol?: LinkedSymbol;
}

/** A string as far as it is constant; undefined stands for each part that is not. */
export type TextParts = (string | undefined)[];

const LONGEST_TRAIL = 32;

export class Origins {
  constructor(readonly evaluator: Evaluator) {}

  /** Follows variables, imports, fields and casts back to the expression that first gave the value. */
  follow(expr: Expr, site: Site): Placed {
    let placed: Placed = { expr, site };
    for (let steps = 0; steps < LONGEST_TRAIL; steps++) {
      const earlier = this.#stepBack(placed);
      if (!earlier) break;
      placed = { symbol: placed.symbol, ...earlier };
    }
    return placed;
  }

  #stepBack({ expr, site }: Placed): Placed | undefined {
    if (expr.is === "instance") return expr.value && { expr: expr.value, site };
    if (expr.is === "name" && expr.local !== undefined) {
      const { values, within, isReassigned } = site.unit.facts.locals[expr.local];
      return values.length === 1 && !isReassigned ? { expr: values[0], site: { unit: site.unit, within } } : undefined;
    }
    if (expr.is === "member") {
      const object = this.evaluator.value(expr.of, site);
      const field = object.is === "record" && !object.isType && object.fields.findLast(([key]) => key === expr.name);
      if (field) return { expr: field[1], site: object.site };
    }
    const denoted = expr.is === "name" || expr.is === "member" ? this.evaluator.denote(expr, site) : undefined;
    const [symbol] = denoted?.is === "symbols" ? denoted.group : [];
    return symbol?.definition.value && { expr: symbol.definition.value, site: siteOf(symbol), symbol };
  }

  /** The call that produced a value. */
  callBehind(expr: Expr, site: Site): { call: Call; site: Site } | undefined {
    const { expr: origin, site: { unit } } = this.follow(expr, site);
    if (origin.is !== "call") return undefined;
    const call = unit.facts.calls[origin.index];
    return { call, site: { unit, within: call.within } };
  }

  /** The text of a value, with constants and settings' defaults filled in. */
  textParts(expr: Expr, site: Site, depth = 0): TextParts {
    const origin = this.follow(expr, site);
    if (origin.expr.is === "text") return [origin.expr.value];
    if (origin.expr.is !== "concat" || depth >= 4) return [undefined];
    return origin.expr.parts.flatMap((part) => this.textParts(part, origin.site, depth + 1));
  }

  /** The text of a value, if all of it is constant. */
  text(expr: Expr | undefined, site: Site): string | undefined {
    const parts = expr ? this.textParts(expr, site) : [undefined];
    return parts.includes(undefined) ? undefined : parts.join("");
  }

  /** The way to something outside the codebase that `expr` is, such as `fastapi.APIRouter().get`. */
  externalName(expr: Expr, site: Site): string | undefined {
    const value = this.evaluator.value(expr, site);
    return value.is === "external" ? value.name : undefined;
  }
}
