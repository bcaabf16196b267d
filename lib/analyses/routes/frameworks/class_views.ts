/** Python's class-based views, which answer each HTTP method by a method of that name. */

import type { LinkedSymbol } from "../../../link/units.ts";
import { instanceOf, siteOf } from "../../../link/values.ts";
import { HTTP_METHODS } from "../framework.ts";
import type { Endpoint } from "../router.ts";
import { type Invocation, stepOf, type Term } from "../term.ts";
import { ANY_METHOD, type Step } from "../types.ts";

/** A member that the class or one of its bases in the codebase defines. */
export function memberOf(view: LinkedSymbol, name: string, { tracer }: Invocation): LinkedSymbol | undefined {
  const found = tracer.evaluator.member(instanceOf(view), name);
  return found?.is === "symbols" ? found.group[0] : undefined;
}

/** The value of such a member. */
export function attributeOf(view: LinkedSymbol, name: string, call: Invocation): Term | undefined {
  const member = memberOf(view, name, call);
  return member?.definition.value && call.tracer.term(member.definition.value, siteOf(member));
}

/** The last names of the classes from outside the codebase that it derives from. */
export function outsideBases(view: LinkedSymbol, { tracer }: Invocation): string[] {
  return tracer.evaluator.members.lineage(instanceOf(view))
    .flatMap((base) => base.is === "external" ? /(\w+)\(\)$/.exec(base.name)?.[1] ?? [] : []);
}

/** The decorators of a definition. */
export function decoratorsOn(symbol: LinkedSymbol, { tracer }: Invocation): Term[] {
  return (symbol.definition.decorators ?? []).map((decorator) => tracer.term(decorator, siteOf(symbol)));
}

/** What wraps one method of a view: its decorators, and those that `method_decorator` brings from the classes. */
function guardsOfMethod(view: LinkedSymbol, method: string, call: Invocation): Step[] {
  const unwrapped = (decorator: Term) =>
    decorator.call?.name === "method_decorator" ? decorator.call.args[0] : decorator;
  const on = (name: string) => {
    const member = memberOf(view, name, call);
    const fromClasses = call.tracer.classesOf(view).flatMap((type) => decoratorsOn(type, call))
      .filter((it) => it.call?.name === "method_decorator" && it.call.option("name", 1)?.text === name);
    return [...fromClasses, ...member ? decoratorsOn(member, call) : []].map(unwrapped);
  };
  return call.steps([...on("dispatch"), ...on(method)]);
}

/** An endpoint for each method that the view defines or `inherits`; where none is known, one for any method. */
export function viewEndpoints(
  view: LinkedSymbol,
  call: Invocation,
  guards: readonly Step[],
  inherits: readonly string[] = [],
): Omit<Endpoint, "path">[] {
  const endpoint = (method: string, own?: LinkedSymbol) => ({
    methods: [method],
    handler: stepOf(own ?? view),
    guards: [...guards, ...guardsOfMethod(view, method.toLowerCase(), call)],
  });
  const endpoints = HTTP_METHODS.flatMap((method) => {
    const own = memberOf(view, method.toLowerCase(), call);
    return own || inherits.includes(method) ? endpoint(method, own) : [];
  });
  return endpoints.length > 0 ? endpoints : [endpoint(ANY_METHOD)];
}
