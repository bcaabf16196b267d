/** The names that a format string captures, as `LIMIT` in `println!("at most {LIMIT:>width$}")`. */

import type { FactBuilder } from "../parsing/builder.ts";
import { field, lineOf } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { words } from "./names.ts";

/** The macros that take a format string, by its position among their arguments. */
const TEMPLATE_POSITIONS: ReadonlyMap<string, number> = new Map([
  "format format_args print println eprint eprintln panic todo unimplemented unreachable anyhow bail trace debug info warn error",
  "write writeln assert debug_assert ensure",
  "assert_eq assert_ne debug_assert_eq debug_assert_ne",
].flatMap((names, position) => words(names).map((name) => [name, position] as const)));

const PLACEHOLDER = /\{\{|\\u\{|\{[^{}]*\}/g;
const CAPTURE = /(?<=^\{)[A-Za-z_]\w*|[A-Za-z_]\w*(?=\$)/g;

export function readCaptures(macro: string, args: readonly Node[], file: FactBuilder): void {
  const template = args[TEMPLATE_POSITIONS.get(macro) ?? args.length];
  if (!template?.type.endsWith("string_literal")) return;
  const given = new Set(args.map((argument) => namedArgument(argument)?.name.text));
  const written = file.text(template);
  for (const placeholder of written.matchAll(PLACEHOLDER)) {
    for (const { 0: name, index } of placeholder[0].matchAll(CAPTURE)) {
      if (given.has(name)) continue;
      const offset = placeholder.index + index, startIndex = template.startIndex + offset;
      const line = lineOf(template) + written.slice(0, offset).split("\n").length - 1;
      const use = { is: "name", name, line, sort: "value" } as const;
      file.scopes.use(use, startIndex);
      file.spelled.aside(use);
      file.spelled.add(use, { startIndex, endIndex: startIndex + name.length }, file.scope.definition);
    }
  }
}

/** `width = 3` among a macro's arguments, which assigns nothing. */
export function namedArgument(node: Node): { name: Node; value: Node } | undefined {
  const name = node.type === "assignment_expression" ? field(node, "left") : undefined;
  return name?.type === "identifier" ? { name, value: field(node, "right")! } : undefined;
}
