import type { Semantics } from "../semantics.ts";
import { CORE_METHODS } from "./standard_library.ts";

const BINARY = ["+", "-", "*", "/", "%", "**", "<<", ">>", "&", "|", "^", "==", "===", "=~", "<=>", "[]", "[]="];

/** The methods behind each operator. `Comparable` makes its own of `<=>`, and `Enumerable` all of `each`. */
export const OPERATOR_METHODS: Readonly<Record<string, readonly string[]>> = {
  ...Object.fromEntries(BINARY.map((sign) => [sign, [sign]])),
  ...Object.fromEntries(["<", "<=", ">", ">="].map((sign) => [sign, [sign, "<=>"]])),
  "!=": ["!=", "=="],
  "!~": ["=~"],
  "unary -": ["-@"],
  "unary +": ["+@"],
  "unary ~": ["~"],
  "#{}": ["to_s"],
  for: ["each"],
};

export const RUBY_SEMANTICS: Semantics = {
  operators: { methods: OPERATOR_METHODS },
  library: {
    universalMethods: CORE_METHODS,
    collectionMethods: { first: "element", last: "element", select: "same", reject: "same", sort_by: "same" },
    visitsElements: (method) => method !== "reduce",
  },
};
