/** The calls by which the body of a class or module shapes it: attributes, aliases, mixins and visibility. */

import { type Expr, lastName, OWN_TYPE } from "../expr.ts";
import type { Base, Definition, Visibility } from "../facts.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, lineOf, signatureOf } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { type Body, bodyAround, contextOf, isInBody } from "./context.ts";
import { expression, textOf } from "./expressions.ts";

type Macro = (call: Node, args: Node[], body: Body, file: FactBuilder) => void;

/** Defines a method that has no `def`. */
function defineImplied(node: Node, name: string, value: Expr, file: FactBuilder): Definition {
  const body = { ...bodyAround(file), ...contextOf(file).marked.get(node.id) };
  return file.defineLeaf(node, {
    name,
    kind: "method",
    visibility: body.visibility ?? "public",
    signature: signatureOf(node, field(node, "block")),
    value,
    isStatic: body.isSingleton || undefined,
  });
}

/** Defines `name` as a method that calls the one which `originalNode` spells. */
export function defineAlias(node: Node, name: string, originalNode: Node, original: string, file: FactBuilder): void {
  const { isStatic } = defineImplied(node, name, file.functionAt(node), file);
  file.scopes.open(node.endIndex, { definition: file.facts.definitions.length - 1 });
  const callee = file.member(isStatic ? OWN_TYPE : file.self(), originalNode, original);
  file.call(originalNode, { callee, args: [] });
}

function attributes(...suffixes: string[]): Macro {
  return (call, args, { isSingleton }, file) => {
    const of: Expr = isSingleton ? OWN_TYPE : { is: "self" };
    for (const arg of args) {
      const name = textOf(arg, file);
      if (name === undefined) continue;
      file.spelled.account(arg);
      const value = file.functionAt(arg);
      defineImplied(call, name, value, file).answersTo = suffixes.map((suffix) => name + suffix);
      const held: Expr = { is: "member", of, name: `@${name}`, line: lineOf(arg) };
      const facts = file.facts.functions[value.index];
      Object.assign(facts, { results: [held], within: file.facts.definitions.length - 1 });
    }
  };
}

function addBase(base: Base, file: FactBuilder): void {
  // The last module to be mixed in is the first to be searched.
  (file.facts.definitions[file.scope.type!].bases ??= []).unshift(base);
}

function mixin(isStatic: boolean): Macro {
  return (_, args, { isSingleton }, file) => {
    for (const arg of args.toReversed()) {
      const type: Expr = arg.type === "self" ? { is: "self" } : expression(arg, file);
      addBase({ relation: "includes", type, isStatic: isStatic || isSingleton }, file);
      // A concern's `ClassMethods`, `class_methods` and scopes extend whatever includes it.
      if (!isStatic || lastName(type) !== "Concern") continue;
      file.facts.definitions[file.scope.type!].passesOnStatics = true;
      addBase({ relation: "includes", type: { is: "name", name: "ClassMethods", line: lineOf(arg) }, isStatic }, file);
    }
  };
}

function visibility(visibility: Visibility, isOfClass = false): Macro {
  return (_, args, body, file) => {
    if (args.length === 0 && !isOfClass) body.visibility = visibility;
    for (const arg of args) contextOf(file).marked.set(arg.id, { visibility });
    for (const arg of args) if (arg.type === "simple_symbol") file.spelled.account(arg);
    const names = new Set(args.flatMap((arg) => textOf(arg, file) ?? []));
    for (const definition of names.size > 0 ? file.facts.definitions : []) {
      const isOnSide = Boolean(definition.isStatic) === (isOfClass || body.isSingleton);
      if (isOnSide && definition.within === file.scope.type && names.has(definition.name)) {
        definition.visibility = visibility;
      }
    }
  };
}

const namedMethod: Macro = (call, [nameNode], _, file) => {
  const name = textOf(nameNode, file);
  if (name === undefined) return;
  file.spelled.account(nameNode);
  defineImplied(call, name, file.functionAt(call), file);
};

const aliasMethod: Macro = (call, args, body, file) => {
  const [name, original] = args.map((arg) => textOf(arg, file));
  if (name === undefined || original === undefined) return namedMethod(call, args, body, file);
  file.spelled.account(args[0]);
  defineAlias(call, name, args[1], original, file);
};

/** The arguments of `Struct.new` and `Data.define` are the attributes of the class that they make. */
const MEMBERS = new Map([["Struct", attributes("", "=")], ["Data", attributes("")]]);

const MACROS = new Map<string, Macro>(Object.entries({
  attr: attributes(""),
  attr_reader: attributes(""),
  attr_writer: attributes("="),
  attr_accessor: attributes("", "="),
  alias_method: aliasMethod,
  define_method: namedMethod,
  include: mixin(false),
  prepend: mixin(false),
  extend: mixin(true),
  module_function: (_call, _args, _body, file) =>
    addBase({ relation: "includes", type: { is: "self" }, isStatic: true }, file),
  public: visibility("public"),
  protected: visibility("protected"),
  private: visibility("private"),
  private_class_method: visibility("private", true),
  private_constant: visibility("private", true),
}));

/** Applies a call to the class or module around it, if it is one of those that shape it. */
export function applyMacro(call: Node, name: string, args: Node[], file: FactBuilder): void {
  const receiver = field(call, "receiver"), isMaker = contextOf(file).makers.has(call.id);
  const macro = isMaker ? MEMBERS.get(file.text(receiver!)) : MACROS.get(name);
  if (!macro || file.scope.type === undefined || file.scope.hidesSelf) return;
  // `def self.included(base) = base.extend(ClassMethods)` extends whatever includes the module.
  const isPassedOn = name === "extend" && receiver?.type === "identifier" && file.enclosing?.name === "included";
  if (isMaker || isPassedOn || (!receiver && isInBody(file))) macro(call, args, bodyAround(file)!, file);
}
