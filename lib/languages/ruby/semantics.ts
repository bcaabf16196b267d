import type { Semantics } from "../semantics.ts";
import { CORE_METHODS } from "./standard_library.ts";

export const RUBY_SEMANTICS: Semantics = {
  library: {
    universalMethods: CORE_METHODS,
    collectionMethods: { first: "element", last: "element", select: "same", reject: "same", sort_by: "same" },
    visitsElements: (method) => method !== "reduce",
  },
};
