import type { Expr, Field } from "../../languages/expr.ts";
import type { Call } from "../../languages/facts.ts";

/** By the value that lets a stranger through, the options of a check. */
const OPTIONS = {
  true: /^(?:optional|(?:is_?)?public|(?:skip|no)_?(?:auth|login)\w*|allow_?(?:anon|guest|unauth)\w*)$/i,
  false: /^(?:auto_error|auth|required|(?:auth|login|credentials)_?required|require_?(?:auth|login))$/i,
};

const fieldsOf = (expr: Expr): Field[] => expr.is === "record" ? expr.fields : [];

/** Whether a call tells a check to let strangers through, as `jwt_required(optional=True)` does; or may, in a run. */
export function leniencyOf({ args, named = [] }: Call): "certain" | "possible" | undefined {
  const found = [...named, ...args.flatMap(fieldsOf)].flatMap(([name, value]) =>
    Object.entries(OPTIONS).filter(([, names]) => names.test(name)).flatMap(([lenient]) =>
      value.is !== "literal" ? "possible" as const : value.value === lenient ? "certain" as const : []
    )
  );
  return found.includes("certain") ? "certain" : found[0];
}
