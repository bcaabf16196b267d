import type { Expr, Field } from "../expr.ts";
import { type FactBuilder, MOST_ITEMS } from "../parsing/builder.ts";
import { childOfType, field, parts } from "../parsing/nodes.ts";
import type { Syntax } from "../parsing/syntax.ts";
import type { Node } from "../parsing/tree/node.ts";
import { BINDINGS } from "./bindings.ts";
import { DECLARATIONS, joinExtensions } from "./declarations.ts";
import { expression, isSubscript, nameOf, operandOf } from "./expressions.ts";
import { withoutGaps } from "./grammar_gaps.ts";

const grammar = () => import("../grammars/swift.ts");

/** `@testable` is kept in the specifier, since it changes what the module shows. */
function readImport(node: Node, file: FactBuilder): void {
  const module = childOfType(node, "identifier")?.firstNamedChild;
  if (!module) return;
  const attributes = parts(childOfType(node, "modifiers")).map((attribute) => file.text(attribute));
  file.importAt(node, {
    specifier: `${attributes.includes("@testable") ? "@testable " : ""}${file.text(module)}`,
    isReexport: attributes.includes("@_exported") || undefined,
  });
}

/** The arguments among `nodes`, where a label stands before its colon. */
function argumentsAmong(nodes: Node[], file: FactBuilder): { args: Expr[]; named: Field[] } {
  const args: Expr[] = [], named: Field[] = [];
  nodes.slice(0, 4 * MOST_ITEMS).forEach((node, position) => {
    if ((!node.isNamed && node.type !== "nil") || node.isExtra || nodes[position + 1]?.type === ":") return;
    const label = nodes[position - 1]?.type === ":" ? nodes[position - 2] : undefined;
    if (label) named.push([nameOf(label, file), expression(node, file)]);
    else args.push(expression(node, file));
  });
  return { args, named };
}

function readCall(node: Node, file: FactBuilder): void {
  const target = node.firstNamedChild!;
  if (isSubscript(node, file) || file.source.startsWith("defer", target.startIndex) && file.text(target) === "defer") {
    return;
  }
  const written = node.lastNamedChild!.children.flatMap((child) =>
    child.type === "value_arguments" ? parts(child).flatMap((argument) => argument.children) : child
  );
  const form = node.type === "constructor_expression" ? "new" : undefined;
  const { args, named } = argumentsAmong(written, file);
  const callee = operandOf(target.type === "postfix_expression" ? target.firstNamedChild : target, file);
  file.call(node, { callee, form, args, named });
  // After a label, an argument's place among the others is not that of its parameter.
  for (const arg of named.length > 0 ? args : []) {
    if (arg.is === "function") file.facts.functions[arg.index].expected = undefined;
  }
}

function readAttribute(node: Node, file: FactBuilder): void {
  if (!childOfType(node, "(")) return;
  const callee = expression(node.firstNamedChild, file);
  file.call(node, { callee, form: "literal", ...argumentsAmong(node.children.slice(2), file) });
}

/** A body of one expression returns it. */
function readBody(node: Node, file: FactBuilder): void {
  const statements = parts(childOfType(node, "statements"));
  if (statements.length === 1) file.mention(expression(statements[0], file));
}

/** The names that accessors get without declaring them. */
function enterAccessor(node: Node, file: FactBuilder): void {
  file.openBlock(node);
  const name = childOfType(node, "simple_identifier");
  file.declare(name ? file.text(name) : node.type === "didset_clause" ? "oldValue" : "newValue", {});
}

export const syntax: Syntax = {
  grammarFor: () => grammar,
  prepare: withoutGaps,
  showsWrittenText: true,
  finish: joinExtensions,
  visitors: {
    ...DECLARATIONS,
    ...BINDINGS,
    comment: (node, file) => file.scope.isLocal || file.comments.add(node),
    multiline_comment: (node, file) => file.scope.isLocal || file.comments.add(node),
    import_declaration: readImport,
    call_expression: readCall,
    constructor_expression: readCall,
    attribute: readAttribute,
    function_body: readBody,
    computed_property: readBody,
    computed_getter: readBody,
    computed_setter: enterAccessor,
    willset_clause: enterAccessor,
    didset_clause: enterAccessor,
    assignment: (node, file) => file.mention(expression(field(node, "result"), file)),
    control_transfer_statement(node, file) {
      file.mention(expression(field(node, "result"), file));
      if (childOfType(node, "throw_keyword")) file.throws(node, expression(parts(node).at(-1), file));
    },
    check_expression: (node, file) => file.mention(expression(node.lastNamedChild, file)),
  },
};
