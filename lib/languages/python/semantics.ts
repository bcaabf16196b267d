import { lastName } from "../expr.ts";
import type { Semantics } from "../semantics.ts";
import { pytestFixtures } from "./pytest_fixtures.ts";

const FASTAPI_INJECTORS = new Set(["Depends", "Security"]);

const ARITHMETIC = {
  "+": "add",
  "-": "sub",
  "*": "mul",
  "@": "matmul",
  "/": "truediv",
  "//": "floordiv",
  "%": "mod",
  "**": "pow",
  "<<": "lshift",
  ">>": "rshift",
  "&": "and",
  "|": "or",
  "^": "xor",
};
const ITERATING = ["list", "tuple", "set", "frozenset", "sorted", "enumerate", "sum", "any", "all", "zip"];
const CONVERTING = ["len", "str", "repr", "iter", "next", "bool", "int", "float", "bytes", "hash", "abs", "round"];

/** The methods behind each operator, statement and built-in function. */
export const SPECIAL_METHODS: Readonly<Record<string, readonly string[]>> = {
  with: ["__enter__", "__exit__"],
  "async with": ["__aenter__", "__aexit__"],
  for: ["__iter__", "__next__"],
  "async for": ["__aiter__", "__anext__"],
  if: ["__bool__"],
  not: ["__bool__"],
  assert: ["__bool__"],
  in: ["__contains__"],
  "[]": ["__getitem__"],
  "[]=": ["__setitem__"],
  "del []": ["__delitem__"],
  "==": ["__eq__"],
  "!=": ["__ne__", "__eq__"],
  "<": ["__lt__"],
  "<=": ["__le__"],
  ">": ["__gt__"],
  ">=": ["__ge__"],
  "unary -": ["__neg__"],
  "unary +": ["__pos__"],
  "unary ~": ["__invert__"],
  /** The value of a class's attribute. */
  descriptor: ["__set_name__", "__get__", "__set__", "__delete__"],
  "format()": ["__format__", "__str__"],
  "print()": ["__str__"],
  "reversed()": ["__reversed__"],
  ...Object.fromEntries([
    ...ITERATING.map((name) => [`${name}()`, ["__iter__", "__next__"]]),
    ...CONVERTING.map((name) => [`${name}()`, [`__${name}__`]]),
    ...Object.entries(ARITHMETIC).flatMap(([sign, name]) => [
      [sign, [`__${name}__`]],
      [`reflected ${sign}`, [`__r${name}__`]],
      [`${sign}=`, [`__i${name}__`, `__${name}__`]],
    ]),
  ]),
};

export const PYTHON_SEMANTICS: Semantics = {
  operators: {
    methods: SPECIAL_METHODS,
    callMethod: "__call__",
    enterMethods: ["__enter__", "__aenter__"],
    loopsOverKeys: true,
  },
  library: {
    passThrough: /^(?:list|tuple|set|sorted|reversed|iter|copy\.(?:deep)?copy|functools\.partial)$/,
    wrappers: { QuerySet: "list", Query: "list", ScalarResult: "list", WithAnnotations: "pointer" },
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
