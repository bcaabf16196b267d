/** Looks at how a call is written, which costs little, to tell whether it is worth evaluating. */

import { childrenOf, type Expr, lastName } from "../../../languages/expr.ts";
import type { Call, CodeFacts } from "../../../languages/facts.ts";

const URL_NAME = /url|uri|route|endpoint|resource|(?:base|api)_?path|prefix|^\W?path$/i;
const PATH_PARAMETER = /^\$?(?:api|relative|sub|request)?_?(?:path|url|uri|endpoint|route|resource)$/i;
/** A slash with a word beside it, and no space before the query. Relative imports and media types are left out. */
const PATH = /^(?!\.|(?:text|image|application)\/)(?:\/$|[^\s?]*(?:\/[\w{«]|[\w»]\/)[^\s?]*(?:\?|$))/;
const URL_KEY = /^(?:url|uri|path|endpoint|href|resource_path)$/;
const DEEPEST_NESTING = 6;

export function isUrlName(name: string): boolean {
  return URL_NAME.test(name);
}

/** Whether a parameter of this name stands for the whole of a path, and not for one segment. */
export function isPathParameter(name: string): boolean {
  return PATH_PARAMETER.test(name);
}

export function isPath(text: string): boolean {
  return PATH.test(text);
}

/** Whether an argument is written as a path, or is named as a URL. */
export function spellsUrl({ args, named }: Call, facts: CodeFacts): boolean {
  const spells = (expr: Expr, depth: number): boolean => {
    if (depth > DEEPEST_NESTING) return false;
    const within = (inner: Expr) => spells(inner, depth + 1);
    switch (expr.is) {
      case "text":
        return isPath(expr.value);
      case "name":
        return expr.local === undefined ? isUrlName(expr.name) : facts.locals[expr.local].values.some(within);
      case "member":
        return isHeldUrl(expr, facts);
      case "call": {
        const { callee, args } = facts.calls[expr.index];
        const isOfUrl = callee.is === "member" ? isUrlName(callee.name) || within(callee.of) : within(callee);
        return isOfUrl || args.some(within);
      }
      case "record":
        return expr.fields.some(([key, value]) => URL_KEY.test(key) && within(value));
      case "concat":
      case "either":
      case "iterated":
      case "item":
      case "list":
        return childrenOf(expr).some(within);
      default:
        return false;
    }
  };
  return args.some((arg) => spells(arg, 0)) || Boolean(named?.some(([key, it]) => URL_KEY.test(key) && spells(it, 0)));
}

/** `routes.cart` and `this.url`. What a variable's field holds, as `request.url`, is seldom written anywhere. */
function isHeldUrl(expr: Expr, facts: CodeFacts, isNamed = false): boolean {
  if (expr.is === "member") return isHeldUrl(expr.of, facts, isNamed || isUrlName(expr.name));
  if (expr.is !== "name") return isNamed && expr.is === "self";
  if (expr.local === undefined) return isNamed || isUrlName(expr.name);
  return facts.locals[expr.local].values.some(({ is }) => is === "record" || (is === "self" && isNamed));
}

/** Whether a call passes on, or is made on, one of these locals; with `orSelf`, or the object whose method it is in. */
export function passesOn(call: Call, locals: ReadonlySet<number>, orSelf: boolean, facts: CodeFacts): boolean {
  const seen = new Set<Expr>();
  const holds = (expr: Expr): boolean => {
    if (seen.has(expr)) return false;
    seen.add(expr);
    if (expr.is === "self" || expr.is === "super") return orSelf;
    if (expr.is === "parameter") return locals.has(facts.functions[expr.function].parameters[expr.position]);
    if (expr.is === "call") return partsOf(facts.calls[expr.index]).some(holds);
    if (expr.is !== "name") return childrenOf(expr).some(holds);
    if (expr.local === undefined) return false;
    const { values, type } = facts.locals[expr.local];
    return locals.has(expr.local) || values.some(holds) || (type?.is === "typeof" && holds(type.of));
  };
  return partsOf(call).slice(orSelf ? 0 : 1).some(holds);
}

function partsOf({ callee, args, named = [] }: Call): Expr[] {
  return [callee, ...args, ...named.map(([, value]) => value)];
}

/** A callee as it is written, without arguments: `this.asAdmin().put`. */
export function spellingOf(expr: Expr, calls: readonly Call[], depth = 0): string {
  if (depth > DEEPEST_NESTING) return "";
  if (expr.is === "self") return "this";
  if (expr.is === "generic") return spellingOf(expr.of, calls, depth);
  if (expr.is === "call") return `${spellingOf(calls[expr.index].callee, calls, depth + 1)}()`;
  if (expr.is !== "member" || expr.isImplied) return lastName(expr) ?? "";
  // In a block, Ruby's bare name is a member of whatever the block is run on.
  return expr.of.is === "unknown" ? expr.name : `${spellingOf(expr.of, calls, depth + 1)}.${expr.name}`;
}
