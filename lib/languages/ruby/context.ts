/** What the meaning of a Ruby name depends on besides its spelling: the locals so far, and what `self` is. */

import { type Expr, OWN_TYPE, UNKNOWN } from "../expr.ts";
import type { Visibility } from "../facts.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field } from "../parsing/nodes.ts";
import type { Scope } from "../parsing/scopes.ts";
import type { Node } from "../parsing/tree/node.ts";

/** The body of a class, a module or `class << self`, as far as it has been read. */
export interface Body {
  /** What `private` and its like, standing alone, have set. */
  visibility: Visibility;
  /** The methods that it defines belong to the class itself. */
  isSingleton: boolean;
}

/** In a block, `self` is what it was, is an instance of the class, or is not known; or the block adds to the class. */
export type BlockSelf = "same" | "instance" | "unknown" | "body" | "singleton body";

class Context {
  readonly bodies = new Map<Scope, Body>();
  /** Identifiers, by node id, that only spell the name of a method. */
  readonly spelled = new Set<number>();
  /** Identifiers, by node id, whose value a method returns. Whether they are locals shows once they are reached. */
  readonly returned = new Set<number>();
  /** What `self` is in each block, by node id. */
  readonly blocks = new Map<number, BlockSelf>();
  /** The scopes of the blocks that run on an instance. */
  readonly onInstance = new Set<Scope>();
  /** Calls, by node id, that are assigned to, and so call a writer. */
  readonly assigned = new Set<number>();
  /** Calls, by node id, that make a named type, whose body is their block. */
  readonly makers = new Set<number>();
  /** What `private def …` says of a method, by node id. */
  readonly marked = new Map<number, Partial<Body>>();
  /** The file's methods that `yield`, and so leave `self` alone. */
  readonly yielding = new Set<string>();
}

const contexts = new WeakMap<FactBuilder, Context>();

export function contextOf(file: FactBuilder): Context {
  return contexts.get(file) ?? startContext(file);
}

/** Starts afresh, as each tree must: the next one reuses its node ids. */
export function startContext(file: FactBuilder): Context {
  contexts.set(file, new Context());
  return contexts.get(file)!;
}

const DEEPEST_LOOKUP = 200;

/** The scopes around the node being visited, up to the nearest `def`, `class` or `module`, which hides all others. */
function* visibleScopes(file: FactBuilder): Generator<Scope> {
  const { bodies } = contextOf(file);
  let scope: Scope | undefined = file.scope;
  for (let depth = 0; scope && depth < DEEPEST_LOOKUP; depth++, scope = scope.parent) {
    yield scope;
    if (bodies.has(scope)) return;
  }
}

export function isLocal(name: string, file: FactBuilder): boolean {
  return visibleScopes(file).some((scope) => scope.names?.has(name));
}

/** The body that a `def` at this place would add to; undefined at the top level. */
export function bodyAround(file: FactBuilder): Body | undefined {
  return contextOf(file).bodies.get([...visibleScopes(file)].at(-1)!);
}

/** Whether the node being visited runs when a method is called, and not when the file is loaded. */
export function isInMethod(file: FactBuilder): boolean {
  return file.enclosing?.value?.is === "function" && file.enclosing.kind !== "constant";
}

/** Whether the node being visited stands in a block that a class hands to its instances, as a route or a test. */
export function isOnInstance(file: FactBuilder): boolean {
  const { onInstance } = contextOf(file);
  return onInstance.size > 0 && visibleScopes(file).some((scope) => onInstance.has(scope));
}

/** Whether the node being visited runs as part of the body of a class or module. */
export function isInBody(file: FactBuilder): boolean {
  return file.scope.type !== undefined && !file.scope.hidesSelf && !isInMethod(file) && !isOnInstance(file);
}

/** Whether `self` is the class or module itself. */
export function isClassSide(file: FactBuilder): boolean {
  return isInMethod(file) ? Boolean(file.enclosing!.isStatic) : !isOnInstance(file);
}

export function selfOf(file: FactBuilder): Expr {
  if (file.scope.type === undefined || file.scope.hidesSelf) return UNKNOWN;
  return isClassSide(file) ? OWN_TYPE : file.self();
}

const REBINDING = /_(?:eval|exec)$|^define_(?:singleton_)?method$|^(?:draw|helpers|refine)$/;
const ITERATING = /^(?:each|map|flat_map|select|reject|inject|reduce|times|tap|loop)(?:_|$)/;
const YIELDING = /^(?:catch|lambda|proc|synchronize|transaction|respond_to|super)$|^(?:with|without|assert|refute)_/;
const TESTING = /^(?:test|it|should|setup|teardown)$/;
const HANDLING =
  /^(?:get|post|put|patch|delete|head|options|define_method|validate|rescue_from|(?:before|after|around)(?:_\w+)?)$/;

/** What `self` is in the block of a call. */
export function selfInBlock(call: Node, name: string, block: Node, file: FactBuilder): BlockSelf {
  if (ITERATING.test(name) || contextOf(file).makers.has(call.id)) return "same";
  if (isInMethod(file) || isOnInstance(file)) return mayRebind(call, name, block, file) ? "unknown" : "same";
  if (field(call, "receiver") || file.scope.type === undefined) return "unknown";
  if (TESTING.test(name)) return "instance";
  if (file.scope.hidesSelf) return "unknown";
  if (/^(?:included|prepended|helpers)$/.test(name)) return "body";
  return name === "class_methods" ? "singleton body" : HANDLING.test(name) ? "instance" : "unknown";
}

/** Within a method, those blocks are suspect that take no parameter and go to a constructor or an unknown method. */
function mayRebind(call: Node, name: string, block: Node, file: FactBuilder): boolean {
  if (REBINDING.test(name)) return true;
  if (field(block, "parameters")) return false;
  const receiver = field(call, "receiver");
  if (receiver) return /^(?:new|configure|define|build)$/.test(name) && file.text(receiver) !== "Thread";
  return !YIELDING.test(name) && !contextOf(file).yielding.has(name);
}
