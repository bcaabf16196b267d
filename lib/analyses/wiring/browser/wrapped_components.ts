/** To render `memo(Row)` or `lazy(() => import("./Row"))` is to render `Row`. */

import { type Expr, lastName } from "../../../languages/expr.ts";
import { type Call, DEFAULT_EXPORT } from "../../../languages/facts.ts";
import { fieldOf } from "../../../languages/typescript/shapes.ts";
import { calleeName } from "../../../link/edges/calls.ts";
import type { LinkedSymbol } from "../../../link/units.ts";
import { type Site, siteOf } from "../../../link/values.ts";
import type { Convention, Wiring } from "../wiring.ts";

/** These take a component, at once or in a later call: `connect(select)(Row)`, `styled(Row).attrs(…)`. */
const WRAPPER =
  /^(?:memo|forwardRef|observer|connect|styled|motion|animated|compose|inject|injectIntl|markRaw|assign|with[A-Z]\w*)$/;
const LOADER = /^(?:lazy|dynamic|loadable|defineAsyncComponent)$/;
const MOST_WRAPPERS = 12;

export const wrappedComponents: Convention = {
  families: ["javascript"],
  wire(file) {
    const { unit } = file;
    for (const { form, callee, within, start } of unit.body.calls) {
      if (form !== "jsx") continue;
      const spot = { unit, within, line: calleeName(callee)?.line ?? start };
      const named = file.symbolNamed(callee, spot);
      if (named && named.definition.value?.is !== "call") continue;
      for (const inner of componentsIn(callee, spot, file)) if (inner !== named) file.use("jsx", spot, inner);
    }
  },
};

/** The definitions that a component is made of, from the outermost wrapper to what it wraps in the end. */
export function componentsIn(expr: Expr, site: Site, file: Wiring, depth = 0): LinkedSymbol[] {
  const inner = (it: Expr | undefined, at: Site) =>
    it && depth < MOST_WRAPPERS ? componentsIn(it, at, file, depth + 1) : [];
  const { calls, locals, functions } = site.unit.facts;
  switch (expr.is) {
    case "instance":
      return inner(expr.value, site);
    case "import":
      return inner({ is: "member", of: expr, name: DEFAULT_EXPORT, line: 0 }, site);
    case "record":
      return inner(fieldOf(expr, DEFAULT_EXPORT) ?? fieldOf(expr, "loader"), site);
    case "function": {
      const { results } = functions[expr.index];
      return results.length === 1 && isLoaded(results[0], calls) ? inner(results[0], site) : [];
    }
    case "call": {
      const call = calls[expr.index], [given] = call.args;
      const isPicked = given?.is === "function" && isLoaded(expr, calls);
      return inner(isPicked ? functions[given.index].results[0] : wrappedBy(call, site, file), site);
    }
    case "name":
    case "member": {
      if (expr.is === "member" && expr.of.is === "record") return inner(fieldOf(expr.of, expr.name), site);
      const local = expr.is === "name" && expr.local !== undefined ? locals[expr.local] : undefined;
      if (local) return local.values.length === 1 && local.values[0].is === "call" ? inner(local.values[0], site) : [];
      const symbol = file.symbolNamed(expr, site);
      if (!symbol || symbol.kind === "field" || symbol.kind === "variable") return [];
      return [symbol, ...symbol.kind === "constant" ? inner(symbol.definition.value, siteOf(symbol)) : []];
    }
    default:
      return [];
  }
}

/** `import("./Row")`, or that with a `then`. */
function isLoaded(expr: Expr, calls: readonly Call[]): boolean {
  const callee = expr.is === "call" ? calls[expr.index].callee : undefined;
  return expr.is === "import" || (callee?.is === "member" && callee.name === "then" && callee.of.is === "import");
}

function wrappedBy(call: Call, site: Site, file: Wiring): Expr | undefined {
  const { calls } = site.unit.facts;
  let head = call;
  for (let before; (before = callBefore(head, calls));) head = before;
  const name = lastName(head.callee) ?? "";
  if (LOADER.test(name)) return call.args[0];
  if (!WRAPPER.test(name)) return undefined;
  // A function of the codebase's own may do anything with a component, unless it is named as a wrapper.
  if (!name.startsWith("with") && file.symbolNamed(head.callee, site)) return undefined;
  return (name === "styled" ? head : call).args[0];
}

function callBefore({ callee }: Call, calls: readonly Call[]): Call | undefined {
  const before = callee.is === "member" ? callee.of : callee;
  return before.is === "call" ? calls[before.index] : undefined;
}
