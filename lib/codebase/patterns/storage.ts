/** The pattern of keeping queries in one place. */

import { lastName } from "../../languages/expr.ts";
import { type Instance, instanceAt, type Shapes } from "./shapes.ts";

const QUERY =
  /^(?:commit|createQuery|exec|execute|findMany|findOne|findUnique|persist|query|save|select|First|Where|Exec|Query(?:Row)?(?:Context)?)$/;

/** Types and files, other than models and request handlers, whose functions mostly query for a data model. */
export function repositories(shapes: Shapes): Instance[] {
  const models = new Set(shapes.codebase.models.flatMap(({ symbol }) => symbol ?? []));
  const handlers = new Set(shapes.codebase.routes.map(({ handler }) => handler?.symbol));
  const bodies = [...shapes.bodies.values()].filter(({ symbol }) => symbol.kind !== "constructor");
  const written = [...Map.groupBy(bodies, ({ symbol }) => symbol.owner ?? symbol.path)].flatMap(([home, all]) => {
    const querying = all.filter(({ symbol, calls }) =>
      shapes.referencesFrom(symbol).some(({ to }) => models.has(to)) &&
      calls.some(({ callee }) => QUERY.test(lastName(callee) ?? ""))
    ).map(({ symbol }) => symbol);
    if (querying.length < 2 || 2 * querying.length < all.length || all.some(({ symbol }) => handlers.has(symbol))) {
      return [];
    }
    if (typeof home !== "string") return models.has(home) ? [] : instanceAt(home, querying);
    const cite = { path: home, start: querying[0].start, end: querying.at(-1)!.end };
    return { name: home, parts: querying.map(({ name }) => name), cite };
  });
  // Frameworks such as Spring Data write the methods, given the model as a type argument.
  const derived = shapes.symbols.filter((symbol) =>
    shapes.definitionOf(symbol)?.bases?.some(({ type }) =>
      /Repository$/.test(lastName(type) ?? "") && shapes.typesIn(symbol, type).some((it) => models.has(it))
    )
  );
  return [...written, ...derived.map((symbol) => instanceAt(symbol, symbol.members.map(({ name }) => name)))];
}
