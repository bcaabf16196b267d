/** pytest fills a test's parameters by name, from fixtures in its class, its file and the `conftest.py` files above. */

import { firstOf, memoize } from "../../base/collections.ts";
import { foldersAbove, joinPath } from "../../base/paths.ts";
import { lastName } from "../expr.ts";
import type { Call } from "../facts.ts";
import type { SymbolView } from "../semantics.ts";

/** Finds the fixture for a parameter of a function that is a test or itself a fixture. */
export function pytestFixtures<Symbol extends SymbolView<Symbol>>(
  visibleIn: (path: string) => readonly Symbol[],
): (taker: Symbol, parameter: string) => Symbol | undefined {
  const providedBy = memoize((path: string) => new Map(visibleIn(path).map((it) => [fixtureName(it), it])));
  return (taker, parameter) => {
    const takesFixtures = taker.name.startsWith("test") || fixtureName(taker) !== undefined;
    if (!takesFixtures || !taker.path.endsWith(".py") || isParametrized(taker, parameter)) return undefined;
    const inClass = taker.owner?.members.find((member) => member !== taker && fixtureName(member) === parameter);
    const configs = foldersAbove(taker.path).map((folder) => joinPath(folder, "conftest.py"));
    return inClass ?? firstOf([taker.path, ...configs], (path) => {
      const fixture = providedBy(path).get(parameter);
      // A fixture that asks for its own name gets the one that it overrides.
      return fixture === taker ? undefined : fixture;
    });
  };
}

/** The decorators of a symbol that go by `name`, each with the arguments it was given. */
function decoratorsNamed({ facts, definition }: SymbolView<unknown>, name: string): Pick<Call, "args" | "named">[] {
  return (definition.decorators ?? []).flatMap((decorator) => {
    const call = decorator.is === "call" ? facts.calls[decorator.index] : { callee: decorator, args: [] };
    return lastName(call.callee) === name ? call : [];
  });
}

/** The name that tests ask for a fixture by; undefined for any other symbol. */
function fixtureName(symbol: SymbolView<unknown>): string | undefined {
  const [decorator] = decoratorsNamed(symbol, "fixture");
  const given = decorator?.named?.find(([key]) => key === "name")?.[1];
  return given?.is === "text" ? given.value : decorator && symbol.name;
}

function isParametrized(test: SymbolView<unknown>, name: string): boolean {
  return decoratorsNamed(test, "parametrize").some(({ args: [names] }) =>
    (names?.is === "list" ? names.items : [names]).some((it) =>
      it?.is === "text" && it.value.split(/[, ]+/).includes(name)
    )
  );
}
