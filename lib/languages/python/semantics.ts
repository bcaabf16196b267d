import { lastName } from "../expr.ts";
import type { Semantics } from "../semantics.ts";
import { pytestFixtures } from "./pytest_fixtures.ts";

const FASTAPI_INJECTORS = new Set(["Depends", "Security"]);

export const PYTHON_SEMANTICS: Semantics = {
  operators: { callMethod: "__call__", enterMethods: ["__enter__", "__aenter__"], loopsOverKeys: true },
  library: {
    passThrough: /^(?:list|tuple|set|sorted|reversed|iter|copy\.(?:deep)?copy|functools\.partial)$/,
    collectionMethods: {
      get: "element",
      pop: "element",
      popleft: "element",
      setdefault: "element",
      copy: "same",
      values: "values",
      keys: "keys",
      items: "entries",
    },
  },
  injection: { isInjector: (callee) => FASTAPI_INJECTORS.has(lastName(callee) ?? ""), suppliers: pytestFixtures },
};
