/** What one call gives to the type parameters of its function: in so many words, or by its arguments. */

import { childrenOf, type Expr } from "../../languages/expr.ts";
import type { Call, Local } from "../../languages/facts.ts";
import type { Evaluator } from "../evaluator.ts";
import type { Unit } from "../units.ts";
import { optionsOf, type Value, type ValueOf } from "../values.ts";
import { elementOf } from "./collections.ts";

type Signature = ValueOf<"function">;

/** The signature as `call` applies it. Only the arguments that `infersFrom` accepts are evaluated. */
export function applied(
  signature: Signature,
  unit: Unit,
  call: Call,
  evaluator: Evaluator,
  infersFrom: (argument: Expr) => boolean,
): Signature {
  const { locals, functions } = signature.site.unit.facts;
  const { typeParameters, parameters } = functions[signature.index];
  if (!typeParameters) return signature;
  const site = { unit, within: call.within };
  const open = new Set(typeParameters), typeArguments = new Map<Local, Value>(signature.site.typeArguments);

  function give(parameter: number, value: Value): void {
    const isKnown = optionsOf(value).some(({ is }) => is !== "unknown" && is !== "primitive");
    if (isKnown && open.delete(parameter)) typeArguments.set(locals[parameter], value);
  }

  function isOpen(type: Expr | undefined): type is Expr {
    if (type?.is === "name") return type.local !== undefined && open.has(type.local);
    if (type?.is === "function") return isOpen(functions[type.index].returns);
    return type !== undefined && childrenOf(type).some(isOpen);
  }

  function match(type: Expr | undefined, value: Value): void {
    if (!isOpen(type)) return;
    if (type.is === "name") give(type.local!, value);
    else if (type.is === "collection") match(type.element, elementOf(evaluator.underlying(value)));
    else if (type.is === "function") {
      const { returns } = functions[type.index];
      // Calling a class gives an instance too, which is what `new () => T` asks for.
      if (value.is === "function" || value.is === "symbols") {
        match(returns, evaluator.invocations.resultOf(value, unit));
      }
    } else if (type.is === "either") {
      // `T | T[]` takes a list for a list of `T`, so the bare parameter comes last.
      for (const option of type.options) if (option.is !== "name") match(option, value);
      for (const option of type.options) if (option.is === "name") match(option, value);
    } else if (type.is === "generic" && value.is === "instance") {
      const declared = evaluator.type(type.of, signature.site);
      if (declared.is !== "instance" || declared.of !== value.of) return;
      value.args.forEach((argument, position) => match(type.args[position], argument));
    }
  }

  if (call.typeArguments) {
    call.typeArguments.forEach((type, position) => give(typeParameters[position], evaluator.type(type, site)));
  } else {
    call.args.forEach((argument, position) => {
      const parameter = locals[parameters[position]];
      if (!parameter || parameter.isRest || !isOpen(parameter.type) || !infersFrom(argument)) return;
      match(parameter.type, evaluator.value(argument, site));
    });
  }
  for (const parameter of open) typeArguments.set(locals[parameter], evaluator.local(signature.site.unit, parameter));
  return { ...signature, site: { ...signature.site, typeArguments } };
}
