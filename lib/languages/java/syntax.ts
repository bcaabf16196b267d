import { type Expr, instance, UNKNOWN } from "../expr.ts";
import {
  declarePackage,
  importOne,
  localsNamed,
  mentionType,
  readComment,
  segmentsOf,
  splitArguments,
  superAt,
  withReceivers,
} from "../managed/reading.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { openBlock } from "../parsing/handlers.ts";
import { childOfType, field, lineOf, parts } from "../parsing/nodes.ts";
import type { Syntax } from "../parsing/syntax.ts";
import type { Node } from "../parsing/tree/node.ts";
import { DECLARATIONS, declaredType, enterClassBody, localMethodKey } from "./declarations.ts";
import { expression, expressions } from "./expressions.ts";

const grammar = () => import("../grammars/java.ts");

function readImport(node: Node, file: FactBuilder): void {
  const segments = segmentsOf(parts(node)[0], file);
  if (childOfType(node, "asterisk")) file.importAt(node, { specifier: segments.join("."), isWildcard: true });
  else importOne(node, segments, segments.at(-1)!, file);
}

function calleeOf(node: Node, file: FactBuilder): Expr {
  const name = field(node, "name")!;
  const object = field(node, "object");
  if (object) {
    // `Shape.super.area()` calls the default method of an interface.
    const isDefault = object.type !== "super" && childOfType(node, "super");
    return file.member(isDefault ? instance(expression(object, file)) : expression(object, file), name);
  }
  // No variable can hide a method.
  const [local] = localsNamed(localMethodKey(file.text(name)), file);
  return withReceivers({ is: "name", name: file.text(name), line: lineOf(name), local }, file);
}

function readCreation(node: Node, file: FactBuilder): void {
  const callee = expression(field(node, "type"), file);
  file.call(node, { callee, args: expressions(field(node, "arguments"), file), form: "new" });
}

function readAnnotation(node: Node, file: FactBuilder): void {
  const given = splitArguments(parts(field(node, "arguments")), (argument) => {
    const key = field(argument, "key");
    return [key && file.text(key), expression(key ? field(argument, "value") : argument, file)];
  });
  file.call(node, { callee: expression(field(node, "name"), file), form: "literal", ...given });
}

function readClassBody(node: Node, file: FactBuilder): void {
  const owner = node.parent!;
  if (owner.type === "object_creation_expression") enterClassBody(node, [expression(field(owner, "type"), file)], file);
}

function enterLoop(node: Node, file: FactBuilder): void {
  const over = field(node, "value")!;
  const value: Expr = { is: "iterated", of: expression(over, file) };
  file.openBlock(node);
  file.declare(file.text(field(node, "name")!), { type: declaredType(node, node, file), value }, over.endIndex);
}

/** Declares the variable of a resource, a `catch` or a pattern; without a name, only its type is noted. */
function declareTyped(name: Node | undefined, type: Expr | undefined, file: FactBuilder, value?: Expr): void {
  if (name) file.declare(file.text(name), { type, value }, name.startIndex);
  else if (type) mentionType(type, file);
}

function readPattern(node: Node, file: FactBuilder): void {
  declareTyped(childOfType(node, "identifier"), expression(node.firstNamedChild, file), file);
}

export const syntax: Syntax = {
  grammarFor: () => grammar,
  visitors: {
    ...DECLARATIONS,
    line_comment: readComment,
    block_comment: readComment,
    package_declaration: (node, file) => declarePackage(node, parts(node).at(-1)!, file),
    import_declaration: readImport,

    block: openBlock,
    for_statement: openBlock,
    catch_clause: openBlock,
    switch_block: openBlock,
    switch_rule: openBlock,
    try_with_resources_statement: openBlock,
    enhanced_for_statement: enterLoop,
    class_body: readClassBody,

    resource: (node, file) =>
      declareTyped(field(node, "name"), declaredType(node, node, file), file, expression(field(node, "value"), file)),
    catch_formal_parameter: (node, file) =>
      declareTyped(field(node, "name"), expression(childOfType(node, "catch_type"), file), file),
    instanceof_expression: (node, file) =>
      declareTyped(field(node, "name"), expression(field(node, "right"), file), file),
    type_pattern: readPattern,
    record_pattern_component: readPattern,
    assignment_expression: (node, file) => file.mention(expression(field(node, "right"), file)),
    throw_statement: (node, file) => file.throws(node, expression(parts(node)[0], file)),
    synchronized_statement: (node, file) => file.concurrent(node, "synchronized"),
    return_statement: (node, file) => file.returns(expression(parts(node)[0], file)),

    method_invocation: (node, file) =>
      file.call(node, { callee: calleeOf(node, file), args: expressions(field(node, "arguments"), file) }),
    explicit_constructor_invocation: (node, file) =>
      file.call(node, {
        callee: field(node, "constructor")?.type === "super" ? superAt(file) : UNKNOWN,
        args: expressions(field(node, "arguments"), file),
      }),
    object_creation_expression: readCreation,
    annotation: readAnnotation,
  },
};
