/** The named functions inside others: a component's handlers, what a hook or factory returns, a store's actions. */

import { memoizeWeakly } from "../../base/collections.ts";
import type { Expr } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { childOfType, field, parts, signatureOf, spanOf } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { literalType, memberOfType } from "./expected_types.ts";
import { expression, isFunction, outermostWrapper, unquoted, unwrapped } from "./expressions.ts";
import { impliedLocal } from "./locals.ts";

/** Calling what these give is calling the function that they were passed. */
const DECORATORS =
  /^(?:\w+\.)?(?:use(?:Callback|CallbackRef|DebouncedCallback|EffectEvent|Event|EventCallback|MemoizedFn)|debounce|throttle|memoize|once|memo|forwardRef)$/;
/** Where Pinia, Vuex, Redux and Vue list the functions of a store or component. */
const SECTIONS = /^(?:actions|getters|mutations|reducers|selectors|methods|computed)$/;

function isDecorating(call: Node | null | undefined): call is Node {
  const callee = call?.type === "call_expression" ? field(call, "function")! : undefined;
  return callee !== undefined && callee.endIndex - callee.startIndex < 40 && DECORATORS.test(callee.text);
}

/** The function that a variable's value is, itself or decorated. */
export function functionIn(value: Node | undefined): Node | undefined {
  const inner = unwrapped(value);
  const candidate = isDecorating(inner) ? parts(field(inner, "arguments"))[0] : inner;
  return isFunction(candidate) ? candidate : undefined;
}

/** Makes a symbol of the function that `node` is, if it has a name that others can reach it by. */
export function defineIfNamed(node: Node, file: FactBuilder): void {
  const holder = holderOf(node);
  if (!holder) return;
  if (holder.type === "variable_declarator") {
    const name = field(holder, "name")!;
    const isNamed = file.scope.isLocal && name.type === "identifier" &&
      functionIn(field(holder, "value"))?.id === node.id;
    if (isNamed) define(node, holder, file.text(name), file, `${file.text(holder.parent!.firstChild!)} `);
  } else if (holder.type === "assignment_expression") attach(node, holder, file);
  else if (holder.parent?.type === "object") defineProperty(node, holder, file);
}

/** The declaration, assignment or property that a function is the value of. */
function holderOf(node: Node): Node | null {
  if (node.type === "method_definition") return node;
  const { parent } = outermostWrapper(node);
  if (parent?.type !== "arguments") return parent;
  const holder = isDecorating(parent.parent) ? outermostWrapper(parent.parent).parent : null;
  return holder?.type === "variable_declarator" ? holder : null;
}

function define(node: Node, holder: Node, name: string, file: FactBuilder, keyword = ""): void {
  const kind = keyword ? "function" : "method";
  const signature = keyword + signatureOf(holder, field(node, "body"));
  file.defineLocal(node, { ...spanOf(holder), name, kind, signature, value: file.functionAt(node) });
}

/** `shelf.restock = function …` adds to the object or function that a local holds. */
function attach(node: Node, assignment: Node, file: FactBuilder): void {
  const target = field(assignment, "left")!, owner = field(target, "object");
  if (target.type !== "member_expression") return;
  if (owner?.type === "this") return defineInConstructor(node, assignment, file.text(field(target, "property")!), file);
  if (owner?.type !== "identifier") return;
  const local = file.scopes.declared(file.text(owner), owner.startIndex);
  const { type, values } = local === undefined ? { values: [] } : file.facts.locals[local];
  const [held] = values, name = file.text(field(target, "property")!);
  if (type || (held?.is !== "record" && held?.is !== "function")) return;
  if (held.is === "record") held.fields.push([name, file.functionAt(node)]);
  else if (values[1]?.is === "record") values[1].fields.push([name, file.functionAt(node)]);
  else values.splice(1, 0, { is: "record", fields: [[name, file.functionAt(node)]] });
  define(node, assignment, name, file);
}

/** `this.restock = function …` in a function that is called with `new`, as its capital says, is a method. */
function defineInConstructor(node: Node, assignment: Node, name: string, file: FactBuilder): void {
  const { kind, name: owner = "", value } = file.enclosing ?? {};
  if (kind !== "function" || !/^[A-Z]/.test(owner) || value?.is !== "function" || value.index !== file.scope.function) {
    return;
  }
  const signature = signatureOf(assignment, field(node, "body"));
  file.define(node, {
    ...spanOf(assignment),
    name,
    kind: "method",
    visibility: "public",
    signature,
    value: file.functionAt(node),
  });
}

function defineProperty(node: Node, property: Node, file: FactBuilder): void {
  const key = field(property, "key") ?? field(property, "name"), object = property.parent!;
  if (!key || key.type === "computed_property_name" || childOfType(property, "get", "set")) return;
  const name = unquoted(key, file), type = literalType(object, file);
  // The methods of an object at the top level are its members already.
  if (file.scope.isLocal || file.enclosing?.kind !== "method") {
    if (!offersMethods(object, file)) return;
    define(node, property, name, file);
  }
  if (type) standIn(file.scope.definition, memberOfType(type, name, key), file);
}

/** Notes that a definition is what runs when `member` is called. */
export function standIn(within: number | undefined, member: Expr, file: FactBuilder): void {
  file.facts.mentions.push({ value: member, within, role: "implemented" });
}

/** Whether an object is kept or handed out for its functions, and is not just the options of a call. */
function offersMethods(object: Node, file: FactBuilder): boolean {
  const place = outermostWrapper(object).parent;
  if (place?.type === "variable_declarator") return file.scope.isLocal;
  return place?.type === "return_statement" || place?.type === "arrow_function" || isSection(object, file);
}

function isSection({ parent }: Node, file: FactBuilder): boolean {
  return parent?.type === "pair" && SECTIONS.test(file.text(field(parent, "key")!));
}

/** By the id of an object literal. */
const receiversByFile = memoizeWeakly((_: FactBuilder) => new Map<number, Expr>());

/** Notes that `this` in the methods of an object is that object, unless a declared type may say otherwise. */
export function keepAsReceiver(object: Node, file: FactBuilder): void {
  if (receiversByFile(file).has(object.id)) return;
  const hasMethods = parts(object).some((it) =>
    it.type === "method_definition" || field(it, "value")?.type === "function_expression"
  );
  if (!hasMethods || !(isSection(object, file) || offersMethods(object, file) && !literalType(object, file))) return;
  if (!file.text(object).includes("this")) return;
  setReceiver(object, impliedLocal({ values: [expression(object, file)] }, object, file), file);
}

export function setReceiver(object: Node, receiver: Expr, file: FactBuilder): void {
  receiversByFile(file).set(object.id, receiver);
}

/** What `this` is in a function that is a property of an object literal. */
export function receiverOf({ parent }: Node, file: FactBuilder): Expr | undefined {
  const object = parent?.type === "pair" ? parent.parent : parent;
  return object ? receiversByFile(file).get(object.id) : undefined;
}
