/** PHP's callables that are written as data: `[$this, 'open']`, `'by_price'`, `'Box::open'`. */

import { OWN_TYPE } from "../expr.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, lineOf, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { expression } from "./expressions.ts";
import { reference } from "./names.ts";

/** The functions of PHP and WordPress that take a callable, by its position. Elsewhere a string is only text. */
const TAKING_CALLABLE = new Map([
  `array_map call_user_func call_user_func_array forward_static_call is_callable ob_start register_shutdown_function
  set_error_handler set_exception_handler spl_autoload_register`,
  `usort uasort uksort array_filter array_reduce array_walk array_walk_recursive array_find array_any array_all
  iterator_apply pcntl_signal preg_replace_callback add_action add_filter remove_action remove_filter add_shortcode
  register_activation_hook register_deactivation_hook register_uninstall_hook`,
].flatMap((names, position) => names.split(/\s+/).map((name) => [name, position] as const)));

const CALLABLE_TEXT = /^\\?([A-Za-z_][\w\\]*)(?:::(\w+))?$/;

function textOf(node: Node | undefined, file: FactBuilder): string {
  const value = node?.type.endsWith("string") ? expression(node, file) : undefined;
  return value?.is === "text" ? value.value : "";
}

/** A pair is a callable anywhere if it starts with `$this` or a class, and with any other value only as an argument. */
export function readCallablePair(array: Node, file: FactBuilder): void {
  const elements = parts(array), items = elements.length === 2 ? elements.flatMap(parts) : [];
  const [object, nameNode] = items, name = items.length === 2 ? textOf(nameNode, file) : "";
  if (!/^[A-Za-z_]\w*$/.test(name)) return;
  const written = file.text(object), isCertain = /^(?:\$this|__CLASS__|[\w\\]+::class)$/.test(written);
  if (!isCertain && (array.parent!.type !== "argument" || !/^(?:\$|new\b)/.test(written))) return;
  const of = written === "__CLASS__" ? OWN_TYPE : expression(object, file);
  file.mention(file.member(of, nameNode, name));
}

export function readCallableText(call: Node, file: FactBuilder): void {
  const callee = field(call, "function")!;
  const position = callee.type.endsWith("name") ? TAKING_CALLABLE.get(file.text(callee).replace(/^\\/, "")) : undefined;
  const node = position === undefined ? undefined : parts(field(call, "arguments"))[position]?.lastNamedChild;
  const [, name, method] = CALLABLE_TEXT.exec(textOf(node ?? undefined, file)) ?? [];
  if (!node || !name) return;
  // A name in a string is always a full one.
  const isPlain = method ? /^(?:self|static|parent)$/.test(name) : !file.facts.package && !name.includes("\\");
  const named = reference(isPlain ? name : `\\${name}`, method ? "class" : "value", lineOf(node), file);
  if (!method) file.spelled.account(node);
  file.mention(method ? file.member(named, node, method) : named);
}
