/** Where Python's names stand. Those that are assigned to are noted in `assignments.ts`, since most also declare. */

import type { FactBuilder } from "../parsing/builder.ts";
import { field, parts } from "../parsing/nodes.ts";
import type { References } from "../parsing/references.ts";
import type { Node } from "../parsing/tree/node.ts";
import { annotation } from "./annotations.ts";
import { expression, stringContent } from "./expressions.ts";

export const REFERENCES: References = {
  types: ["identifier", "attribute", "member_type"],
  translate: (node, file) => (node.type === "member_type" ? annotation : expression)(node, file),
  declaring: [
    "function_definition.name",
    "class_definition.name",
    "parameters",
    "lambda_parameters",
    "typed_parameter",
    "default_parameter.name",
    "typed_default_parameter.name",
    "keyword_argument.name",
    "dotted_name",
    "aliased_import.alias",
    "global_statement",
    "nonlocal_statement",
  ],
  writing: [],
  within: ["list_splat_pattern", "dictionary_splat_pattern"],
};

/** The built-in functions that take the name of an attribute, by whether they write it. */
const REFLECTING = new Map([["getattr", false], ["hasattr", false], ["setattr", true], ["delattr", true]]);

/** Notes the names among the arguments of a call: its keywords, and the constant one of `getattr(box, "size")`. */
export function readArgumentNames(call: Node, file: FactBuilder): void {
  const args = parts(field(call, "arguments"));
  for (const it of args) if (it.type === "keyword_argument") file.label(field(it, "name")!, file.callAt(call));

  const callee = field(call, "function")!;
  const writes = callee.type === "identifier" ? REFLECTING.get(file.text(callee)) : undefined;
  if (writes === undefined || args[1]?.type !== "string" || !/^\w+$/.test(stringContent(args[1], file))) return;
  const member = file.member(expression(args[0], file), parts(args[1])[1]);
  if (writes) file.write(member);
}
