/**
 * What the built-ins and the usual libraries give and expect. Their declarations are not in the codebase, and without
 * them no type would get through a hook or a store.
 */

import {
  CALLED,
  either,
  type Expr,
  type Field,
  instance,
  isNull,
  signature,
  SPREAD,
  typeOfValue,
  UNKNOWN,
} from "../expr.ts";
import type { Call } from "../facts.ts";
import type { OutsideFunction } from "../semantics.ts";

/** The method of a collection that stands for a hook which gives its one element, or what a function picks from that. */
export const SELECT = "(select)";
/** Where a context keeps what it provides. */
const PROVIDED = "(provided)";

const member = (of: Expr, name: string): Expr => ({ is: "member", of, name, line: 0 });
const resultOf = (callee: Expr): Expr => instance({ is: "result", of: typeOfValue(callee) });
const listOf = (element: Expr): Expr => instance({ is: "collection", element: typeOfValue(element) });
const elementOf = (of: Expr): Expr => ({ is: "element", of });
const giving = (value: Expr): Expr => signature([], typeOfValue(value));
const merged = (...values: Expr[]): Expr => ({ is: "record", fields: values.map((value) => [SPREAD, value]) });

/** An outside object of which these fields are known. */
const holding = ({ callee }: Call, ...fields: Field[]): Expr => ({
  is: "record",
  fields: [[SPREAD, callee], ...fields],
});

const first = ({ args }: Call): Expr => args[0] ?? UNKNOWN;
const typeArgument = ({ typeArguments }: Call, position = 0): Expr => typeArguments?.[position] ?? UNKNOWN;
const statedOr = (call: Call, value: Expr): Expr => call.typeArguments ? instance(typeArgument(call)) : value;
const takesStated = (call: Call) => [typeArgument(call)];
const makesStated = (call: Call) => [signature([], typeArgument(call))];

/** The value that a call is given, directly or by a function that makes it. A `null` says nothing of those to come. */
function initial(call: Call): Expr {
  const given = first(call);
  return statedOr(call, given.is === "function" ? resultOf(given) : isNull(given) ? UNKNOWN : given);
}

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
  useMemo: { result: initial, parameters: makesStated },
  useRef: { result: (call) => holding(call, ["current", statedOr(call, first(call))]), parameters: takesStated },
  createContext: { result: (call) => holding(call, [PROVIDED, initial(call)]), parameters: takesStated },
  useContext: { result: (call) => member(first(call), PROVIDED) },
  use: { result: (call) => member(first(call), PROVIDED) },
  useCallback: { result: first, parameters: takesStated },
  useDeferredValue: { result: first },
  memo: { result: first },
  forwardRef: {
    result: first,
    parameters: (call) => call.typeArguments && [signature([typeArgument(call, 1)], UNKNOWN)],
  },
};

/** A store unwraps its references, so one also passes for what it holds. */
const REFERENCE: OutsideFunction = {
  result: (call) => ({ is: "record", fields: [[SPREAD, initial(call)], ["value", initial(call)]] }),
  parameters: (call) => [either([typeArgument(call), ...makesStated(call)])],
};

const VUE: Record<string, OutsideFunction> = {
  ref: REFERENCE,
  shallowRef: REFERENCE,
  computed: REFERENCE,
  reactive: { result: initial, parameters: takesStated },
  defineProps: { result: (call) => call.typeArguments && instance(typeArgument(call)) },
  withDefaults: { result: first },
};

const PINIA: Record<string, OutsideFunction> = {
  defineStore: {
    result({ args, callee }) {
      const body = args[1] ?? args[0] ?? UNKNOWN;
      const parts = [resultOf(member(body, "state")), member(body, "getters"), member(body, "actions")];
      return giving(merged(callee, ...body.is === "record" ? parts : [resultOf(body)]));
    },
  },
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
  ...offeredBy(["vue", ""], VUE),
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
