/** The terms in which the values of libraries are described. */

import { type Expr, type Field, instance, isNull, signature, SPREAD, typeOfValue, UNKNOWN } from "../expr.ts";
import type { Call } from "../facts.ts";

export const member = (of: Expr, name: string): Expr => ({ is: "member", of, name, line: 0 });
export const resultOf = (callee: Expr): Expr => instance({ is: "result", of: typeOfValue(callee) });
export const listOf = (element: Expr): Expr => instance({ is: "collection", element: typeOfValue(element) });
export const elementOf = (of: Expr): Expr => ({ is: "element", of });
export const giving = (value: Expr): Expr => signature([], typeOfValue(value));
export const merged = (...values: Expr[]): Expr => ({ is: "record", fields: values.map((value) => [SPREAD, value]) });

/** The fields of an object literal. Anything else has none that are known. */
export const fieldsOf = (value: Expr | undefined): Field[] => value?.is === "record" ? value.fields : [];
export const fieldOf = (value: Expr | undefined, name: string): Expr | undefined =>
  fieldsOf(value).findLast(([key]) => key === name)?.[1];

/** An outside object of which these fields are known. */
export const holding = ({ callee }: Call, ...fields: Field[]): Expr => ({
  is: "record",
  fields: [[SPREAD, callee], ...fields],
});

export const first = ({ args }: Call): Expr => args[0] ?? UNKNOWN;
export const typeArgument = ({ typeArguments }: Call, position = 0): Expr => typeArguments?.[position] ?? UNKNOWN;
export const statedOr = (call: Call, value: Expr): Expr => call.typeArguments ? instance(typeArgument(call)) : value;
export const takesStated = (call: Call): Expr[] => [typeArgument(call)];
export const makesStated = (call: Call): Expr[] => [signature([], typeArgument(call))];

/** The value that a call is given, directly or by a function that makes it. A `null` says nothing of those to come. */
export function initial(call: Call, position = 0): Expr {
  const given = call.args[position] ?? UNKNOWN;
  return statedOr(call, given.is === "function" ? resultOf(given) : isNull(given) ? UNKNOWN : given);
}

/** The component that a function loads with `import()`. */
export function loadedBy(loader: Expr): Expr {
  return member(resultOf(fieldOf(loader, "loader") ?? loader), "default");
}
