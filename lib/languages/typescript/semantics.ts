import type { Semantics } from "../semantics.ts";

export const JAVASCRIPT_SEMANTICS: Semantics = {
  library: {
    passThrough: /^(?:Object\.(?:freeze|seal)|Array\.from|Promise\.resolve|structuredClone|react\.useCallback)$/,
    collectionMethods: {
      ...Object.fromEntries(["at", "find", "findLast", "get", "pop", "shift"].map((name) => [name, "element"])),
      ...Object.fromEntries(
        ["concat", "filter", "reverse", "slice", "sort", "splice", "toReversed", "toSorted"].map((it) => [it, "same"]),
      ),
      values: "values",
      keys: "keys",
    },
    visitsElements: (method) => method !== "reduce" && method !== "reduceRight",
  },
};
