import type { Semantics } from "../semantics.ts";
import { OUTSIDE_FUNCTIONS, SELECT } from "./library.ts";

const all = <Meaning>(names: string, meaning: Meaning) =>
  Object.fromEntries(names.split(" ").map((it) => [it, meaning]));

export const JAVASCRIPT_SEMANTICS: Semantics = {
  operators: {
    methods: {
      "of": ["[Symbol.iterator]"],
      "await of": ["[Symbol.asyncIterator]"],
      "using": ["[Symbol.dispose]"],
      "await using": ["[Symbol.asyncDispose]"],
    },
    mapMembers: new Set("clear delete entries forEach get has keys set size values".split(" ")),
  },
  library: {
    wrappers: { Repository: "list" },
    passThrough:
      /^(?:Object\.(?:freeze|seal)|Array\.from|Promise\.resolve|structuredClone|zustand\/(?:middleware|react\/shallow|shallow)(?:\/immer)?\.(?:persist|devtools|immer|subscribeWithSelector|useShallow))$/,
    globals: new Set(
      `Array Buffer Date Deno Intl JSON Math Number Object Promise Reflect String Symbol console document import.meta
      localStorage navigator process sessionStorage`.split(/\s+/),
    ),
    functions: OUTSIDE_FUNCTIONS,
    collectionMethods: {
      ...all("at find findLast get pop shift", "element" as const),
      ...all("concat filter reverse slice sort splice toReversed toSorted toSpliced", "same" as const),
      values: "values",
      keys: "keys",
      entries: "entries",
      map: "mapped",
      [SELECT]: "selected",
    },
    visitsElements: () => true,
    elementPositions: {
      ...all("sort toSorted", [0, 1]),
      ...all("reduce reduceRight", [1]),
    },
    addsElements: /^(?:push|unshift|add|set)$/,
  },
};
