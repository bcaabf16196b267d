/** Functions whose head a macro writes: `TEST(Box, Opens) {…}`, `COMMAND(open) {…}`. */

import { memoizeWeakly } from "../../base/collections.ts";
import { clip, oneLine } from "../../base/text.ts";
import type { FactBuilder } from "../parsing/builder.ts";
import { field, lineOf } from "../parsing/nodes.ts";
import type { Node } from "../parsing/tree/node.ts";
import { directivesOf } from "./directives.ts";
import { splitArguments } from "./macro_calls.ts";
import { mask } from "./masking.ts";
import { surroundingsOf } from "./surroundings.ts";

export interface MacroHead {
  macro: string;
  args: string[];
  signature: string;
}

const LONGEST_SIGNATURE = 300;
const HEAD = /^([A-Z][A-Z\d_]+) ?\(([^]+)\)$/;
const IS_TEST = /(?:^|_)(?:TEST|BENCHMARK|SCENARIO)/;
/** The end of a macro that writes a function's head: a type, a name that may be pasted together, and parameters. */
const WRITES_HEAD = /[\w*][\s*]+(\w+(?:\s*##\s*\w+)*)\s*\((?:[^()]|\([^()]*\))*\)$/;

/** The macro that a `function_definition` has in place of a head. */
export function macroHeadOf(node: Node, file: FactBuilder): MacroHead | undefined {
  const end = field(node, "body")?.startIndex ?? node.startIndex;
  const written = file.source.slice(node.startIndex, end);
  if (!/^[A-Z][A-Z\d_]+ ?\(/.test(written)) return undefined;
  const signature = oneLine(written.slice(0, mask(written).trimEnd().length));
  const [, macro, list] = HEAD.exec(signature) ?? [];
  if (!macro || /\)\s*(?::|\w)/.test(mask(list))) return undefined;
  let offset = 0;
  const args = splitArguments(mask(list)).map(({ length }) => list.slice(offset, (offset += length + 1) - 1).trim());
  return { macro, args, signature };
}

/** The parts of the name that a macro gives its function: text, or the position of one of its arguments. */
export function namePattern(parameters: string, body: string): (string | number)[] | undefined {
  const names = parameters.split(",").map((name) => name.trim());
  const written = WRITES_HEAD.exec(body.replaceAll("\\\n", " ").trim().slice(-LONGEST_SIGNATURE))?.[1];
  const pattern = written?.split(/\s*##\s*/).map((part) => names.includes(part) ? names.indexOf(part) : part);
  return pattern?.some((part) => typeof part === "number") ? pattern : undefined;
}

const patternsIn = memoizeWeakly((file: FactBuilder) =>
  new Map(
    directivesOf(mask(file.source)).flatMap(({ keyword, rest }) => {
      const [, name, parameters, body] = keyword === "define" && /^\s+(\w+)\(([^)]*)\)([^]*)/.exec(rest) || [];
      return name ? [[name, namePattern(parameters, body)] as const] : [];
    }),
  )
);

/**
 * It goes by the argument that names it, since a cite must spell its symbol. `TEST_F(Fixture, Name)` is a method of its
 * fixture.
 */
export function defineByMacro(node: Node, { macro, args, signature }: MacroHead, file: FactBuilder): void {
  const pattern = patternsIn(file).get(macro);
  const position = pattern?.findLast((part) => typeof part === "number");
  const isAllWords = args.every((argument) => /^\w+$/.test(argument));
  const name = (args[position ?? (isAllWords ? args.length - 1 : 0)] ?? macro).replace(/^"|"$/g, "") || macro;
  const isStatic = /\bstatic +$/.test(file.source.slice(Math.max(0, node.startIndex - 20), node.startIndex));
  const line = lineOf(node), place = surroundingsOf(file).placeOf(node, isStatic);
  const called = pattern?.map((part) => typeof part === "number" ? args[part] : part).join("");
  file.define(node, {
    ...place,
    name,
    kind: "function",
    visibility: place.visibility === "private" || IS_TEST.test(macro) ? "private" : "internal",
    signature: clip(signature, LONGEST_SIGNATURE),
    owner: /^TEST_[FP]$/.test(macro) ? { is: "name", name: args[0], line } : undefined,
    decorators: [{ is: "name", name: macro, line }],
    answersTo: called ? [called] : undefined,
    value: file.functionAt(node),
  });
  file.openFunction(node);
  // `int, flags` and `char *path` may be parameters, which hide what has their names outside.
  for (const argument of args.slice(1)) {
    const parameter = /(?:^|[ *&])([a-z_]\w*)$/.exec(argument)?.[1];
    if (parameter && parameter !== name) file.declare(parameter, {});
  }
}
