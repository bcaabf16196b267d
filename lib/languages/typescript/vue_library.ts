/** What the functions of Vue, Nuxt, VueUse and Pinia give and expect. */

import { either, type Expr, type Field, instance, lastName, SPREAD, typeOfValue, UNKNOWN } from "../expr.ts";
import type { Call } from "../facts.ts";
import type { OutsideFunction } from "../semantics.ts";
import { ADDED_TO_CONTEXT, ADDED_TO_INSTANCES } from "./names.ts";
import {
  fieldOf,
  fieldsOf,
  first,
  giving,
  holding,
  initial,
  makesStated,
  member,
  merged,
  resultOf,
  statedOr,
  takesStated,
  typeArgument,
} from "./shapes.ts";

/** What plugins add to every component. */
export const COMMON_MEMBERS: Expr = { is: "name", name: ADDED_TO_INSTANCES, line: 0 };

/** Templates and stores unwrap references, so one also passes for what it holds. */
function referenceTo(value: Expr): Expr {
  // It holds a copy: to read it is not to use the constant that it started with.
  const held = instance(typeOfValue(value));
  return { is: "record", fields: [[SPREAD, held], ["value", held]] };
}

/** `Ref<Held>`. */
export function referenceType(held: Expr): Expr {
  return { is: "record", fields: [[SPREAD, instance(held)], ["value", held]] };
}

/** The value of a computed property, which is a getter or has one. */
export function computedBy(definition: Expr): Expr {
  return resultOf(fieldOf(definition, "get") ?? definition);
}

/** The properties that `props: {…}` or `props: […]` declares. */
export function propertiesOf(declaration: Expr | undefined): Expr {
  const fields = declaration?.is === "list"
    ? declaration.items.flatMap((item): Field[] => item.is === "text" ? [[item.value, UNKNOWN]] : [])
    : fieldsOf(declaration).map(([name, it]): Field => [name, propertyOf(fieldOf(it, "type") ?? it)]);
  return { is: "record", fields };
}

/** A class, `Object as PropType<Box>` or `Object as () => Box`. */
function propertyOf(maker: Expr): Expr {
  if (maker.is !== "instance") return maker.is === "name" ? instance(maker) : UNKNOWN;
  const { type } = maker;
  return instance(type.is === "generic" && lastName(type) === "PropType" ? type.args[0] : { is: "result", of: type });
}

function referenceFrom(position: number): OutsideFunction {
  return {
    result: (call) => referenceTo(initial(call, position)),
    parameters: (call) => [...Array(position).fill(UNKNOWN), either([typeArgument(call), ...makesStated(call)])],
  };
}

const REFERENCE = referenceFrom(0);
const SAME: OutsideFunction = { result: first };
const STATED: OutsideFunction = { result: (call) => call.typeArguments && instance(typeArgument(call)) };
const STATED_REFERENCE: OutsideFunction = { result: (call) => referenceTo(statedOr(call, UNKNOWN)) };

/** `toRef(box, "lid")`. */
const MEMBER_REFERENCE: OutsideFunction = {
  result(call) {
    const key = call.args[1];
    return referenceTo(key?.is === "text" ? member(first(call), key.value) : initial(call));
  },
};

function fetched(call: Call): Expr {
  const fetcher = call.args.find(({ is }) => is === "function");
  return holding(call, ["data", referenceTo(statedOr(call, resultOf(fetcher ?? UNKNOWN)))]);
}

export const VUE: Record<string, OutsideFunction> = {
  ref: REFERENCE,
  shallowRef: REFERENCE,
  computed: { ...REFERENCE, result: (call) => referenceTo(statedOr(call, computedBy(first(call)))) },
  reactive: { result: (call) => initial(call), parameters: takesStated },
  toRef: MEMBER_REFERENCE,
  toRefs: SAME,
  toRaw: SAME,
  markRaw: SAME,
  readonly: SAME,
  unref: { result: (call) => member(first(call), "value") },
  inject: STATED,
  defineProps: { result: (call) => statedOr(call, propertiesOf(call.args[0])) },
  defineModel: STATED_REFERENCE,
  withDefaults: SAME,
};

const CONTEXT: OutsideFunction = {
  result: ({ callee }) => merged(resultOf(callee), { is: "name", name: ADDED_TO_CONTEXT, line: 0 }),
};

export const NUXT: Record<string, OutsideFunction> = {
  useContext: CONTEXT,
  useNuxtApp: CONTEXT,
  ssrRef: REFERENCE,
  useAsync: REFERENCE,
  useState: referenceFrom(1),
  useAsyncData: { result: fetched },
  useLazyAsyncData: { result: fetched },
  useFetch: { result: (call) => call.typeArguments && fetched(call) },
  useLazyFetch: { result: (call) => call.typeArguments && fetched(call) },
};

export const VUE_USE: Record<string, OutsideFunction> = {
  useStorage: referenceFrom(1),
  useLocalStorage: referenceFrom(1),
  useSessionStorage: referenceFrom(1),
  useVModel: MEMBER_REFERENCE,
  computedAsync: REFERENCE,
  asyncComputed: REFERENCE,
  createGlobalState: SAME,
  createSharedComposable: SAME,
};

export const PINIA: Record<string, OutsideFunction> = {
  defineStore: {
    result({ args, callee }) {
      const body = args[1] ?? args[0] ?? UNKNOWN;
      const parts = [resultOf(member(body, "state")), member(body, "getters"), member(body, "actions")];
      return giving(merged(callee, ...body.is === "record" ? parts : [resultOf(body)]));
    },
  },
  storeToRefs: SAME,
};
