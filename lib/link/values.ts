/** What the linker knows an expression to be. */

import type { Expr, Field } from "../languages/expr.ts";
import type { Local } from "../languages/facts.ts";
import type { Namespace } from "../languages/linking.ts";
import type { LinkedSymbol, Unit } from "./units.ts";

export type Value =
  /** Definitions themselves, as a name denotes them: several for overloads and merged declarations. */
  | {
    is: "symbols";
    group: readonly LinkedSymbol[];
    receiver?: Receiver;
    /** A library makes them an attribute, which holds this. */
    holds?: Value;
  }
  | Instance
  /** An instance seen as its bases only. */
  | { is: "super"; self: Instance }
  | { is: "module"; namespace: Namespace }
  /** Something from outside, by its way there: `web.Router` is the class, `web.Router()` an instance. */
  | { is: "external"; name: string; isInstance?: true; args?: readonly Value[] }
  | { is: "function"; index: number; site: Site }
  /** A function that has no facts. Its types are evaluated when asked for. */
  | { is: "signature"; parameters: readonly Expr[]; returns: Expr; site: Site }
  | Collection
  /** A method of a built-in collection. */
  | { is: "builtin"; of: Collection; name: string }
  | { is: "tuple"; items: readonly Value[] }
  /** Its fields are evaluated when asked for: as types if it is one. */
  | { is: "record"; fields: readonly Field[]; site: Site; isType: boolean; isDefined?: boolean }
  /** One of these. An unknown among them means that there may be others. */
  | { is: "union"; options: readonly Value[] }
  /** A string, a number, nothing: it has no members of ours. */
  | { is: "primitive" }
  /** With `typeParameter`, it is whatever that stands for. */
  | { is: "unknown"; typeParameter?: Local };

export interface Instance {
  is: "instance";
  of: LinkedSymbol;
  args: readonly Value[];
  /** The members that a pointer around it answers to itself. */
  hidden?: readonly string[];
  /** How many plain pointers lead to it. Their operators are the language's own. */
  pointerDepth?: number;
  /** The members of its type that it lacks. */
  omitted?: readonly string[];
  /** It may be missing; false once it has been unwrapped. */
  isOptional?: boolean;
}

export interface Collection {
  is: "collection";
  element: Value;
  key?: Value;
  /** The generic type that it is written as; none for an array. */
  name?: string;
  isOptional?: boolean;
}

export type ValueOf<Kind extends Value["is"]> = Extract<Value, { is: Kind }>;

/** The object that a member was reached through. */
export interface Receiver {
  self: Value;
  /** The same object as the type that declares the member, with that type's arguments. */
  declarer: Instance;
}

/** Where an expression stands. */
export interface Site {
  unit: Unit;
  /** The index of the definition around it. */
  within?: number;
  receiver?: Receiver;
  /** What one call gives to the type parameters of its function. */
  typeArguments?: ReadonlyMap<Local, Value>;
}

export const NOT_KNOWN: Value = { is: "unknown" };
export const PRIMITIVE: Value = { is: "primitive" };

export const NO_VALUES: readonly Value[] = [];

const CALL_STEP = /\(\d*\)/;
const MOST_OPTIONS = 12;
const LONGEST_EXTERNAL_NAME = 160;

/** The site of a symbol's own type, value and bases. */
export function siteOf(symbol: LinkedSymbol, receiver?: Receiver): Site {
  return { unit: symbol.unit, within: symbol.index, receiver };
}

export function instanceOf(of: LinkedSymbol, args = NO_VALUES): Instance {
  return { is: "instance", of, args };
}

/** A value less some of its members. */
export function without(value: Value, names: readonly string[] | undefined): Value {
  if (!names) return value;
  return mapOptions(value, (option) => {
    if (option.is === "record") return { ...option, fields: option.fields.filter(([name]) => !names.includes(name)) };
    return option.is === "instance" ? { ...option, omitted: [...option.omitted ?? [], ...names] } : option;
  });
}

/** Something from outside. Past some length, a chain of calls is not worth naming further. */
export function external(name: string, step = ""): Value {
  return { is: "external", name: name.length > LONGEST_EXTERNAL_NAME ? name : name + step };
}

/** A value that is declared to be of the outside type `name`, as opposed to what some outside call gives. */
export function outsideInstance(name: string, args = NO_VALUES): Value {
  return { is: "external", name: name.length > LONGEST_EXTERNAL_NAME ? name : `${name}()`, isInstance: true, args };
}

/** Whether something from outside comes of a call or a callback, and so may be of any type. */
export function isOutsideResult({ name, isInstance }: ValueOf<"external">): boolean {
  return !isInstance && CALL_STEP.test(name);
}

/** The name that was given to `outsideInstance`. */
export function outsideTypeName({ name }: ValueOf<"external">): string {
  return name.replace(/\(\)$/, "");
}

export function optionsOf(value: Value): readonly Value[] {
  return value.is === "union" ? value.options : [value];
}

/** One of the values. Primitives drop out beside anything else, as `null` does beside a class. */
export function union(values: readonly Value[]): Value {
  if (values.length === 1) return values[0];
  const options: Value[] = [];
  for (const value of values) {
    for (const option of optionsOf(value)) {
      if (option.is === "primitive" || options.some((other) => isSame(option, other))) continue;
      if (options.push(option) > MOST_OPTIONS) return NOT_KNOWN;
    }
  }
  if (options.length === 0) return values.length === 0 ? NOT_KNOWN : PRIMITIVE;
  return options.length === 1 ? options[0] : { is: "union", options };
}

/** Applies `step` to each option of a value. */
export function mapOptions(value: Value, step: (option: Value) => Value): Value {
  return value.is === "union" ? union(value.options.map(step)) : step(value);
}

function isSame(a: Value, b: Value): boolean {
  if (a.is === "instance" && b.is === "instance") return a.of === b.of;
  if (a.is === "symbols" && b.is === "symbols") return a.group[0] === b.group[0];
  if (a.is === "external" && b.is === "external") return a.name === b.name;
  return a === b || (a.is === "unknown" && b.is === "unknown");
}
