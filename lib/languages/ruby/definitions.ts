/** What a Ruby file defines with keywords and assignments: classes, modules, methods, constants and variables. */

import { type Expr, UNKNOWN } from "../expr.ts";
import type { Base, Definition } from "../facts.ts";
import { effectOf } from "../parsing/assignments.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, parts, signatureOf, variableSignature } from "../parsing/nodes.ts";
import type { Scope } from "../parsing/scopes.ts";
import type { Visitors } from "../parsing/syntax.ts";
import type { Node } from "../parsing/tree/node.ts";
import { type Body, bodyAround, contextOf, isClassSide, isInBody, isInMethod, isLocal } from "./context.ts";
import { expression, outcomesOf } from "./expressions.ts";
import { applyOperator } from "./operators.ts";

const LONGEST_PATH = 24;

function enterBody(node: Node, file: FactBuilder, body: Partial<Body>, changes: Partial<Scope>): void {
  file.scopes.open(node.endIndex, changes);
  contextOf(file).bodies.set(file.scope, { visibility: "public", isSingleton: false, ...body });
}

/** The names of `A::B::C`, outermost first. */
function pathOf(name: Node): Node[] {
  const path: Node[] = [];
  let rest: Node | undefined = name;
  for (; rest?.type === "scope_resolution" && path.length < LONGEST_PATH; rest = field(rest, "scope")) {
    path.unshift(field(rest, "name")!);
  }
  return rest?.type === "constant" ? [rest, ...path] : path;
}

/** Defines what `A::B::C` names. `A` and `B` are reopened on the way, and need not be declared anywhere. */
function defineAt(
  node: Node,
  nameNode: Node,
  draft: Pick<Definition, "kind" | "signature" | "bases" | "value">,
  file: FactBuilder,
): void {
  const path = pathOf(nameNode).map((part) => file.text(part));
  const name = path.pop()!;
  if (file.text(nameNode).startsWith("::")) file.scopes.open(node.endIndex, { definition: undefined });
  else if (path[0] === file.enclosing?.name) path.shift();
  for (const name of path) {
    const reopened = { name, signature: name, isExtension: true, isStatic: true };
    file.define(node, { ...reopened, kind: "namespace", visibility: "public" }).doc = undefined;
  }
  file.define(node, { name, visibility: "public", isStatic: true, ...draft });
}

function defineType(node: Node, name: Node, draft: Parameters<typeof defineAt>[2], file: FactBuilder): void {
  defineAt(node, name, draft, file);
  enterBody(node, file, {}, { type: file.scope.definition, function: undefined, isLocal: false, hidesSelf: false });
}

function extending(superclass: Node | null | undefined, file: FactBuilder): Base[] | undefined {
  return superclass ? [{ relation: "extends", type: expression(superclass, file) }] : undefined;
}

function defineClass(node: Node, file: FactBuilder): void {
  const name = field(node, "name")!, superclass = field(node, "superclass")?.firstNamedChild;
  const signature = `${node.type} ${signatureOf(name)}${superclass ? ` < ${signatureOf(superclass)}` : ""}`;
  const kind = node.type === "class" ? "class" : "namespace";
  defineType(node, name, { kind, signature, bases: extending(superclass, file) }, file);
}

function enterSingletonClass(node: Node, file: FactBuilder): void {
  const isOwn = isOwnClass(field(node, "value")!, file);
  enterBody(node, file, { isSingleton: true }, isOwn ? {} : { hidesSelf: true });
}

function isOwnClass(object: Node, file: FactBuilder): boolean {
  return !isInMethod(file) && (object.type === "self" || file.text(object) === file.enclosing?.name);
}

function defineMethod(node: Node, file: FactBuilder): void {
  const context = contextOf(file);
  const nameNode = field(node, "name")!, object = field(node, "object"), parameters = field(node, "parameters");
  context.spelled.add(nameNode.id).add(nameNode.firstNamedChild?.id ?? nameNode.id);
  const around = bodyAround(file);
  const body = { ...object ? { isSingleton: true } : around, ...context.marked.get(node.id) };
  // A method defined in a block, in another method or on another object belongs to something that is not known.
  const isPlaced = (isInBody(file) || !(file.scope.isLocal || file.scope.hidesSelf)) &&
    (!object || isOwnClass(object, file));
  if (isPlaced) {
    const name = file.text(nameNode);
    const isConstructor = name === "initialize" && !body.isSingleton;
    const next = (parameters ?? nameNode).nextSibling ?? undefined;
    const written = parameters ? signatureOf(node, next) : file.source.slice(node.startIndex, nameNode.endIndex);
    file.define(node, {
      name,
      kind: !around ? "function" : isConstructor ? "constructor" : "method",
      visibility: body.visibility ?? "public",
      // Out of its `class << self`, a method would read as one of an instance.
      signature: body.isSingleton && !object ? written.replace(/^def\s+/, "def self.") : written,
      value: file.functionAt(node),
      isStatic: body.isSingleton || undefined,
    });
  }
  file.openFunction(node, { hidesSelf: !isPlaced });
  context.bodies.set(file.scope, { visibility: "public", isSingleton: false });
  declareParameters(parameters, file);
  for (const outcome of outcomesOf(field(node, "body"))) {
    if (outcome.type === "identifier") context.returned.add(outcome.id);
    else file.returns(expression(outcome, file));
  }
}

function declareParameters(list: Node | undefined, file: FactBuilder): void {
  for (const parameter of parts(list)) {
    const name = parameter.type === "identifier" ? parameter : field(parameter, "name");
    const fallback = field(parameter, "value");
    file.parameter(name ? file.text(name) : "_", {
      fallback: fallback && expression(fallback, file),
      isRest: /splat|block|forward/.test(parameter.type) || undefined,
    });
    if (parameter.type === "destructured_parameter") bind(parameter, UNKNOWN, file);
  }
}

function enterBlock(node: Node, file: FactBuilder): void {
  const { blocks, bodies, onInstance } = contextOf(file);
  const self = blocks.get(node.id) ?? (isInBody(file) ? "unknown" : "same");
  file.openFunction(node, self === "same" ? {} : { hidesSelf: self === "unknown" });
  if (self === "instance") onInstance.add(file.scope);
  if (self.endsWith("body")) bodies.set(file.scope, { visibility: "public", isSingleton: self !== "body" });
  const parameters = field(node, "parameters");
  declareParameters(parameters, file);
  if (parameters) return;
  for (const name of ["it", "_1", "_2"]) {
    if (!isLocal(name, file)) file.scopes.bind(name, { local: undefined, visibleFrom: 0 });
  }
}

/** Gives a value to a variable, or its items to a list of them. */
export function bind(target: Node | null | undefined, value: Expr, file: FactBuilder, depth = 0): void {
  if (!target || depth > LONGEST_PATH) return;
  if (target.type === "identifier") {
    if (isLocal(file.text(target), file)) file.assign(file.name(target), value, effectOf(target.parent!));
    else file.declare(file.text(target), { value });
  } else if (/assignment|destructured/.test(target.type)) {
    const isExact = value.is !== "unknown" && !parts(target).some(({ type }) => type === "rest_assignment");
    parts(target).forEach((part, position) =>
      bind(part, isExact ? { is: "item", of: value, position } : UNKNOWN, file, depth + 1)
    );
  } else file.mention(value);
}

/** `Name = Class.new(Base)` and its like define a type, whose body is their block. */
function defineConstant(node: Node, left: Node, right: Node, file: FactBuilder): void {
  const signature = variableSignature(node, right);
  const maker = /^(Class|Module|Struct|Data)\.(?:new|define)\b/.exec(file.text(right))?.[1];
  if (!maker || field(right, "receiver")?.type !== "constant") {
    return defineAt(node, left, { kind: "constant", signature, value: expression(right, file) }, file);
  }
  const bases = extending(maker === "Class" ? parts(field(right, "arguments"))[0] : field(right, "receiver"), file);
  defineType(node, left, { kind: maker === "Module" ? "namespace" : "class", signature, bases }, file);
  contextOf(file).makers.add(right.id);
}

function markSetters(left: Node, file: FactBuilder): void {
  for (const target of left.type === "left_assignment_list" ? parts(left) : [left]) {
    if (target.type === "call") contextOf(file).assigned.add(target.id);
  }
}

/** `box.size += 1` calls `size`, as any call does, and then `size=`. */
function readUpdate(left: Node, file: FactBuilder): void {
  const method = field(left, "method");
  if (method) file.write(file.member(expression(field(left, "receiver"), file), method, `${file.text(method)}=`));
}

function readAssignment(node: Node, file: FactBuilder): void {
  const left = field(node, "left")!, right = field(node, "right")!;
  const isPlain = node.type === "assignment" || field(node, "operator")!.type === "||=";
  if (node.type === "assignment") markSetters(left, file);
  else if (left.type === "call") readUpdate(left, file);
  if (!isPlain) applyOperator(field(node, "operator")!.type.slice(0, -1), left, file);
  if (!isPlain) return bind(left, UNKNOWN, file);
  if (left.type === "constant" || left.type === "scope_resolution") return defineConstant(node, left, right, file);
  const value = expression(right, file);
  if (!/^(?:instance|class)_variable$/.test(left.type) || file.scope.type === undefined || file.scope.hidesSelf) {
    return bind(left, value, file);
  }
  file.assignField(node, {
    name: file.text(left),
    kind: "field",
    visibility: "private",
    signature: variableSignature(node, right),
    value,
    isStatic: left.type === "class_variable" || isClassSide(file) || undefined,
  });
}

export const DEFINITIONS: Visitors = {
  class: defineClass,
  module: defineClass,
  singleton_class: enterSingletonClass,
  method: defineMethod,
  singleton_method: defineMethod,
  block: enterBlock,
  do_block: enterBlock,
  lambda: enterBlock,
  assignment: readAssignment,
  operator_assignment: readAssignment,
};
