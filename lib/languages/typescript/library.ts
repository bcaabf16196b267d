/**
 * What the built-ins and the usual libraries give and expect. Their declarations are not in the codebase, and without
 * them no type would get through a hook or a store.
 */

import { CALLED, either, type Expr, instance, signature, typeOfValue, UNKNOWN } from "../expr.ts";
import type { Call } from "../facts.ts";
import type { OutsideFunction } from "../semantics.ts";
import {
  elementOf,
  first,
  giving,
  holding,
  initial,
  listOf,
  loadedBy,
  makesStated,
  member,
  resultOf,
  statedOr,
  takesStated,
  typeArgument,
} from "./shapes.ts";
import { NUXT, PINIA, VUE, VUE_USE } from "./vue_library.ts";

/** The method of a collection that stands for a hook which gives its one element, or what a function picks from that. */
export const SELECT = "(select)";
/** Where a context keeps what it provides. */
const PROVIDED = "(provided)";

const MAP: OutsideFunction = {
  result: (call) =>
    call.typeArguments && instance({ is: "collection", key: typeArgument(call), element: typeArgument(call, 1) }),
};

const SET: OutsideFunction = { result: (call) => listOf(statedOr(call, elementOf(first(call)))) };

const BUILT_INS: Record<string, OutsideFunction> = {
  Map: MAP,
  WeakMap: MAP,
  Set: SET,
  Array: { result: (call) => call.typeArguments && listOf(instance(typeArgument(call))) },
  Promise: {
    result: (call) => call.typeArguments && instance(typeArgument(call)),
    parameters: (call) => call.typeArguments && [signature([signature([typeArgument(call)], UNKNOWN)], UNKNOWN)],
  },
  "Promise.all": { result: first },
  "Object.assign": { result: ({ args }) => either(args) },
  "Object.values": { result: (call) => listOf(elementOf(first(call))) },
  "Object.entries": { result: (call) => listOf({ is: "list", items: [UNKNOWN, elementOf(first(call))] }) },
};

const LAZY: OutsideFunction = { result: (call) => loadedBy(first(call)) };

const REACT: Record<string, OutsideFunction> = {
  useState: {
    result(call) {
      const state = typeOfValue(initial(call));
      const setter = signature([either([state, signature([state], state)])], UNKNOWN);
      return { is: "list", items: [initial(call), setter] };
    },
    parameters: (call) => [either([typeArgument(call), ...makesStated(call)])],
  },
  useReducer: { result: (call) => ({ is: "list", items: [resultOf(first(call)), call.callee] }) },
  useMemo: { result: (call) => initial(call), parameters: makesStated },
  useRef: { result: (call) => holding(call, ["current", statedOr(call, first(call))]), parameters: takesStated },
  createContext: { result: (call) => holding(call, [PROVIDED, initial(call)]), parameters: takesStated },
  useContext: { result: (call) => member(first(call), PROVIDED) },
  use: { result: (call) => member(first(call), PROVIDED) },
  useCallback: { result: first, parameters: takesStated },
  useDeferredValue: { result: first },
  memo: { result: first },
  lazy: LAZY,
  forwardRef: {
    result: first,
    parameters: (call) => call.typeArguments && [signature([typeArgument(call, 1)], UNKNOWN)],
  },
};

/** A signal is called for what it holds. */
const SIGNAL: OutsideFunction = {
  result: (call) => holding(call, [CALLED, giving(initial(call))]),
  parameters: (call) => [either([typeArgument(call), ...makesStated(call)])],
};

const ANGULAR: Record<string, OutsideFunction> = {
  inject: { result: (call) => statedOr(call, instance(first(call))) },
  signal: SIGNAL,
  computed: SIGNAL,
  input: SIGNAL,
  "input.required": SIGNAL,
  model: SIGNAL,
  "model.required": SIGNAL,
};

/** `create<State>()(initialiser)` states the type in one call, and makes the store in the next. */
function stateType(call: Call, calls: readonly Call[]): Expr {
  return typeArgument(call.callee.is === "call" ? calls[call.callee.index] : call);
}

const ZUSTAND_STORE: OutsideFunction = {
  result(call, calls) {
    if (call.args.length === 0) return undefined;
    const [made, type] = [resultOf(first(call)), stateType(call, calls)];
    const state = type.is === "unknown" ? made : either([made, instance(type)]);
    return holding(call, [CALLED, member(listOf(state), SELECT)], ["getState", giving(state)]);
  },
  parameters(call, calls) {
    const state = stateType(call, calls);
    const set = signature([either([state, signature([state], state)])], UNKNOWN);
    const get = giving(either([resultOf(first(call)), instance(state)]));
    return [signature([set, get], state)];
  },
};

const REDUX: Record<string, OutsideFunction> = {
  createSlice: {
    result: (call) =>
      holding(call, ["actions", member(first(call), "reducers")], ["selectors", member(first(call), "selectors")]),
  },
};

const QUERY: OutsideFunction = {
  result: (call) => holding(call, ["data", statedOr(call, resultOf(member(first(call), "queryFn")))]),
};

function offeredBy(
  modules: readonly string[],
  functions: Record<string, OutsideFunction>,
): [string, OutsideFunction][] {
  return modules.flatMap((module) =>
    Object.entries(functions).map(([name, it]): [string, OutsideFunction] => [module ? `${module}.${name}` : name, it])
  );
}

/** By the way to each. Nuxt imports Vue's and Pinia's functions into every file. */
export const OUTSIDE_FUNCTIONS: ReadonlyMap<string, OutsideFunction> = new Map([
  ...offeredBy([""], { ...BUILT_INS, zustand: ZUSTAND_STORE }),
  ...offeredBy(["react", "preact", "preact/hooks", "preact/compat"], REACT),
  ...offeredBy([""], { "next/dynamic": LAZY, "@loadable/component": LAZY }),
  ...offeredBy(["mobx-react", "mobx-react-lite"], { observer: { result: first } }),
  ...offeredBy(["vue", "@vue/composition-api", "@nuxtjs/composition-api", "vue-demi", ""], VUE),
  ...offeredBy(["@nuxtjs/composition-api", "#app", ""], NUXT),
  ...offeredBy(["@vueuse/core", "@vueuse/shared", ""], VUE_USE),
  ...offeredBy(["@angular/core"], ANGULAR),
  ...offeredBy(["pinia", ""], PINIA),
  ...offeredBy(["zustand", "zustand/vanilla"], {
    create: ZUSTAND_STORE,
    "create()": ZUSTAND_STORE,
    createStore: ZUSTAND_STORE,
    "createStore()": ZUSTAND_STORE,
  }),
  ...offeredBy(["@reduxjs/toolkit"], REDUX),
  ...offeredBy(["@tanstack/react-query"], { useQuery: QUERY, useSuspenseQuery: QUERY }),
]);
