/** pytest fills a test's parameters by name, from fixtures in its class, its file and the `conftest.py` files above. */

import { firstOf, memoize } from "../base/collections.ts";
import { foldersAbove, joinPath } from "../base/paths.ts";
import { type Expr, lastName } from "../languages/expr.ts";
import type { Names } from "./names.ts";
import type { LinkedSymbol, Unit } from "./units.ts";

export class Fixtures {
  constructor(private readonly names: Names) {}

  /** The fixture for the parameter `name` of one of a file's functions, if that is a test or itself a fixture. */
  supplying(unit: Unit, functionIndex: number, name: string): LinkedSymbol | undefined {
    const { within } = unit.facts.functions[functionIndex];
    const taker = unit.path.endsWith(".py") ? unit.symbolAt(within) : undefined;
    const own = taker?.definition.value;
    if (!taker || own?.is !== "function" || own.index !== functionIndex) return undefined;
    if (!taker.name.startsWith("test") && fixtureName(taker) === undefined) return undefined;
    if (isParametrized(taker, name)) return undefined;

    const configs = foldersAbove(unit.path).flatMap((it) => unit.index.units.get(joinPath(it, "conftest.py")) ?? []);
    const inClass = taker.owner?.members.find((member) => member !== taker && fixtureName(member) === name);
    return inClass ?? firstOf([unit, ...configs], (provider) => {
      const fixture = this.#providedBy(provider).get(name);
      // A fixture that asks for its own name gets the one that it overrides.
      return fixture === taker ? undefined : fixture;
    });
  }

  readonly #providedBy = memoize((unit: Unit): Map<string | undefined, LinkedSymbol> => {
    const visible = [...unit.bindings.keys(), ...unit.topLevel.keys()]
      .flatMap((name) => {
        const value = this.names.inFile(unit, name);
        return value?.is === "symbols" ? value.group : [];
      });
    return new Map(visible.map((symbol) => [fixtureName(symbol), symbol]));
  });
}

/** The decorators of a symbol that go by `name`, each with the arguments it was given. */
function decoratorsNamed(
  { unit, definition }: LinkedSymbol,
  name: string,
): { args: Expr[]; named?: [string, Expr][] }[] {
  return (definition.decorators ?? []).flatMap((decorator) => {
    const call = decorator.is === "call" ? unit.facts.calls[decorator.index] : { callee: decorator, args: [] };
    return lastName(call.callee) === name ? call : [];
  });
}

/** The name that tests ask for a fixture by; undefined for any other symbol. */
function fixtureName(symbol: LinkedSymbol): string | undefined {
  const [decorator] = decoratorsNamed(symbol, "fixture");
  const given = decorator?.named?.find(([key]) => key === "name")?.[1];
  return given?.is === "text" ? given.value : decorator && symbol.name;
}

function isParametrized(test: LinkedSymbol, name: string): boolean {
  return decoratorsNamed(test, "parametrize").some(({ args: [names] }) =>
    (names?.is === "list" ? names.items : [names]).some((it) =>
      it?.is === "text" && it.value.split(/[, ]+/).includes(name)
    )
  );
}
