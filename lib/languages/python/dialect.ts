import { below, callSiteOf, cleansUp, isCommented, rollsBack, statementsOf } from "../inspection/nodes.ts";
import type { Dialect } from "../inspection/types.ts";
import { childOfType, field, parts } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";

const CATCH_ALL = /^except\s*(?::|\(?(?:Base)?Exception\b)/;
const DOES_NOTHING = /^(?:pass|continue|\.\.\.)$/;
const CONTAINERS = new Set(["list", "dictionary", "set", "list_comprehension", "dictionary_comprehension"]);
const CONSTRUCTION = /^(?:collections\.)?(?:list|dict|set|bytearray|deque|defaultdict|OrderedDict|Counter)\(/;
const READ_ONLY_TYPE = /^(?:\w+\.){0,2}(?:Sequence|Mapping|Iterable|Collection|AbstractSet|Annotated)\b/;
const MUTATORS = new Set("add append clear extend insert pop remove setdefault sort update".split(" "));

export const dialect: Dialect = {
  root: "module",
  functions: ["function_definition"],
  controls: ["if_statement", "for_statement", "while_statement", "match_statement"],
  handlers: ["except_clause"],
  call: "call",
  literals: ["integer", "float", "string_content"],
  binders: { assignment: "left", for_statement: "left", for_in_clause: "left", as_pattern: "alias" },
  positional(parameters) {
    const all = parts(parameters).filter(({ text }) => !/^(?:self|cls|\/)$/.test(text));
    const star = all.findIndex(({ text }) => text.startsWith("*"));
    return star === -1 ? all : all.slice(0, star);
  },
  checks: [
    { detector: "swallowed-error", types: ["try_statement"], observe: emptyExcept },
    { detector: "mutable-default", types: ["default_parameter", "typed_default_parameter"], observe: mutableDefault },
  ],
};

/** A handler that names the errors it expects has made a decision; one for all errors has not. */
function emptyExcept(statement: Node): string | undefined {
  const handler = parts(statement).find(({ type, text }) => type === "except_clause" && CATCH_ALL.test(text));
  if (!handler || isCommented(handler) || cleansUp(field(statement, "body")) || rollsBack(statement)) return undefined;
  const isEmpty = statementsOf(childOfType(handler, "block")).every(({ text }) => DOES_NOTHING.test(text));
  return isEmpty ? "discards every exception in an `except` that does nothing" : undefined;
}

function mutableDefault(parameter: Node): string | undefined {
  const name = field(parameter, "name")?.text, value = field(parameter, "value");
  if (!name || !value || !(CONTAINERS.has(value.type) || CONSTRUCTION.test(value.text))) return undefined;
  const isMeant = /^_|cache|memo/.test(name) || READ_ONLY_TYPE.test(field(parameter, "type")?.text ?? "");
  if (isMeant || isCommented(parameter)) return undefined;
  const effect = isChanged(name, field(parameter.parent?.parent, "body")) ? " and changes it" : "";
  return `shares one mutable default for \`${name}\` between all calls${effect}`;
}

function isChanged(name: string, body: Node | undefined): boolean {
  const isMutator = (call: Node) =>
    field(field(call, "function"), "object")?.text === name && MUTATORS.has(callSiteOf(call)?.name ?? "");
  const isStore = (assignment: Node) => field(field(assignment, "left"), "value")?.text === name;
  return below(body, "call").some(isMutator) || below(body, "assignment", "augmented_assignment").some(isStore);
}
