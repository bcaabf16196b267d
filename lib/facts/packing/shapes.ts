/**
 * The objects that the facts of code mostly consist of. An object literal is the fastest way to make one and the
 * smallest to keep, so each has its own. This list is only about speed: an object takes the first shape that has all its
 * keys, and one that fits none is written out key by key.
 */

/** Makes an object whose values are the answers of `next`, in order. */
export type Shape = (next: () => unknown) => Record<string, unknown>;

// deno-fmt-ignore
export const SHAPES: readonly Shape[] = [
  (next) => ({ is: "name", name: next(), line: next() }),
  (next) => ({ is: "name", name: next(), line: next(), local: next() }),
  (next) => ({ is: "name", name: next(), line: next(), local: next(), sort: next() }),
  (next) => ({ is: "name", name: next(), line: next(), local: next(), typeArity: next(), receivers: next() }),
  (next) => ({ is: "member", of: next(), name: next(), line: next() }),
  (next) => ({ is: "member", of: next(), name: next(), line: next(), sort: next() }),
  (next) => ({ is: "call", index: next() }),
  (next) => ({ is: "function", index: next() }),
  (next) => ({ is: "import", index: next() }),
  (next) => ({ is: "text", value: next() }),
  (next) => ({ is: "literal", value: next() }),
  () => ({ is: "unknown" }),
  () => ({ is: "self" }),
  (next) => ({ value: next(), within: next() }),
  (next) => ({ value: next(), within: next(), role: next() }),
  (next) => ({ operator: next(), operand: next(), line: next(), within: next() }),
  (next) => ({ name: next(), values: next(), within: next(), type: next() }),
  (next) => ({ start: next(), end: next(), within: next(), function: next(), callee: next(), args: next() }),
  (next) => ({ start: next(), end: next(), within: next(), function: next(), callee: next(), args: next(),
    named: next(), form: next() }),
  (next) => ({ start: next(), end: next(), within: next(), parameters: next(), results: next(), returns: next(),
    expected: next() }),
  (next) => ({ is: "record", fields: next() }),
  (next) => ({ is: "list", items: next() }),
  (next) => ({ is: "concat", parts: next() }),
  (next) => ({ is: "either", options: next(), isFallback: next() }),
  (next) => ({ is: "argument", call: next(), position: next() }),
  (next) => ({ is: "parameter", function: next(), position: next() }),
  (next) => ({ is: "item", of: next(), position: next() }),
  (next) => ({ is: "element", of: next(), key: next() }),
  (next) => ({ is: "collection", element: next(), key: next() }),
  (next) => ({ is: "instance", type: next(), value: next() }),
  (next) => ({ is: "generic", of: next(), args: next() }),
  (next) => ({ is: "typeof", of: next() }),
  (next) => ({ is: "iterated", of: next() }),
  (next) => ({ imported: next(), local: next(), line: next() }),
  (next) => ({ specifier: next(), line: next(), names: next() }),
  (next) => ({ start: next(), end: next(), within: next(), name: next(), kind: next(), visibility: next(),
    signature: next(), doc: next(), value: next(), type: next(), owner: next(), bases: next(), decorators: next() }),
];
