/** Where Go's names stand, and which fields the keys of its literals set. */

import { once } from "../../base/collections.ts";
import { type Expr, instance } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, parts } from "../parsing/nodes.ts";
import type { References } from "../parsing/references.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expression } from "./expressions.ts";

export const REFERENCES: References = {
  types: [
    "identifier",
    "type_identifier",
    "field_identifier",
    "package_identifier",
    "label_name",
    "selector_expression",
    "qualified_type",
  ],
  translate: expression,
  declaring: [
    "package_clause",
    "import_spec.name",
    "function_declaration.name",
    "method_declaration.name",
    "method_elem.name",
    "type_spec.name",
    "type_alias.name",
    "field_declaration.name",
    "const_spec.name",
    "var_spec.name",
    "parameter_declaration.name",
    "variadic_parameter_declaration.name",
    "type_parameter_declaration.name",
    "short_var_declaration.left",
    "range_clause.left",
    "receive_statement.left",
    "type_switch_statement.alias",
    "labeled_statement.label",
    "break_statement",
    "continue_statement",
    "goto_statement",
  ],
  writing: ["assignment_statement.left", "inc_statement", "dec_statement"],
  within: ["expression_list", "parenthesized_expression"],
};

/** Notes what is put in a field or variable, if it can be the name of a function. */
export function readStore(target: () => Expr, value: Node | null | undefined, file: FactBuilder): void {
  if (value?.type === "identifier" || value?.type === "selector_expression") {
    file.store(target(), expression(value, file));
  }
}

/** Deeper literals that leave their type out are left to be searched as text. */
const DEEPEST_LITERAL = 8;

/** Notes the keys of a composite literal, and of those within it that leave their type out. */
export function readKeys(literal: Node, file: FactBuilder): void {
  const written = field(literal, "type")!;
  readKeysOf(field(literal, "body"), written, () => expression(written, file), file, 0);
}

/** `written` is the type where the source spells it out. A named type may be a map too, which only the linker can tell. */
function readKeysOf(
  body: Node | undefined,
  written: Node | undefined,
  typeOf: () => Expr,
  file: FactBuilder,
  depth: number,
): void {
  if (depth > DEEPEST_LITERAL) return;
  const inner = field(written, "element") ?? (written?.type === "map_type" ? field(written, "value") : undefined);
  const elementType = once((): Expr =>
    inner ? expression(inner, file) : { is: "typeof", of: { is: "element", of: instance(typeOf()) } }
  );
  const type = once(typeOf);
  for (const element of parts(body)) {
    const key = field(element, "key")?.firstNamedChild;
    if (key?.type === "identifier" && !inner) {
      if (written?.type === "struct_type") file.spelled.account(key);
      else file.key(key, type());
    }
    const value = (key ? field(element, "value")! : element).firstNamedChild;
    if (key?.type === "identifier" && !inner && written?.type !== "struct_type") {
      readStore(() => file.member(instance(type()), key), value, file);
    }
    if (value?.type === "literal_value") readKeysOf(value, inner, elementType, file, depth + 1);
    if (key?.type === "literal_value") {
      readKeysOf(
        key,
        field(written, "key"),
        () => expression(field(written, "key"), file),
        file,
        depth + 1,
      );
    }
  }
}
