/** Angular's expressions, as far as their references go: chains of members and calls, and the pipes after them. */

import { type Expr, type ExprOf, UNKNOWN } from "../expr.ts";
import type { Snippet } from "../components/markup.ts";
import type { CodeFacts } from "../facts.ts";
import { Tokens } from "../templates/tokens.ts";
import { ASYNC_PIPE, PIPE_SIGN } from "./names.ts";

const TOKEN = /"[^"]*"|'[^']*'|`[^`]*`|&\w+;|[\p{L}_$][\p{L}\d_$]*|\d[\w.]*|[=!<>]==?|\|\||\?\.|\S/gu;
const NAME = /^[\p{L}_$]/u;
const KEYWORD = /^(?:true|false|null|undefined|typeof|in|void|\$\w+)$/;
const OPENER = /^[([{]$/, CLOSER = /^[)\]}]?$/;
/** Later stages recurse over a chain. */
const LONGEST_CHAIN = 16;

/** The template that an expression stands in. */
export interface Surroundings {
  code: CodeFacts;
  within: number;
  component: Expr;
  lineAt(offset: number): number;
  /** The local that a name means at an offset, if the template declares one. */
  localAt(name: string, offset: number): number | undefined;
  useByName(name: string, offset: number): void;
}

/** Adds what an expression refers to to the facts, and gives its value where that is a single chain. */
export function readExpression({ text, start }: Snippet, around: Surroundings): Expr {
  const tokens = new Tokens(text, start, TOKEN), { code, within } = around;

  /** Reads up to and including a closing bracket. */
  function sequence(opener = ""): Expr {
    let value: Expr | undefined;
    for (let previous = opener; !CLOSER.test(tokens.peek());) {
      const isKey = opener === "{" && /^[{,]$/.test(previous) && tokens.peek(1) === ":";
      previous = tokens.peek();
      if (previous === "|") value = pipe(value ?? UNKNOWN);
      else {
        const operand = isKey ? (tokens.take(), UNKNOWN) : chain();
        value = value ? UNKNOWN : operand;
      }
    }
    tokens.take();
    return value ?? UNKNOWN;
  }

  function pipe(input: Expr): Expr {
    tokens.take();
    const { text: name, offset } = tokens.take();
    around.useByName(PIPE_SIGN + name, offset);
    const callee = { is: "name", name: PIPE_SIGN + name, line: around.lineAt(offset) } as const;
    return callee.name === ASYNC_PIPE ? call(callee, [input]) : UNKNOWN;
  }

  function chain(): Expr {
    let value = root();
    for (let length = 0, next; length < LONGEST_CHAIN && (next = step(value)); length++) value = next;
    if (value.is === "member" || value.is === "element") {
      code.mentions.push({ value, within, ...value.is === "member" && tokens.peek() === "=" && { role: "write" } });
    }
    return value;
  }

  function root(): Expr {
    const { text: name, offset } = tokens.take();
    if (OPENER.test(name)) {
      const inner = sequence(name);
      return name === "(" ? inner : UNKNOWN;
    }
    // What follows the dot of a chain that was cut is no member of the component.
    if (/^\??\.$/.test(name)) tokens.take();
    if (!NAME.test(name) || KEYWORD.test(name)) return UNKNOWN;
    if (name === "this") return around.component;
    const local = around.localAt(name, offset), line = around.lineAt(offset);
    return local === undefined
      ? { is: "member", of: around.component, name, line, isImplied: true }
      : { is: "name", name, line, local };
  }

  function step(of: Expr): Expr | undefined {
    if (tokens.accept(".", "?.")) {
      if (!NAME.test(tokens.peek())) return of;
      const { text: name, offset } = tokens.take();
      return { is: "member", of, name, line: around.lineAt(offset) };
    }
    if (of.is === "unknown") return undefined;
    if (tokens.accept("!")) return of;
    if (tokens.accept("[")) return sequence("["), { is: "element", of };
    if (!tokens.accept("(")) return undefined;
    sequence("(");
    return of.is === "member" ? call(of) : UNKNOWN;
  }

  function call(callee: ExprOf<"name" | "member">, args: Expr[] = []): Expr {
    return { is: "call", index: code.calls.push({ start: callee.line, end: callee.line, callee, args, within }) - 1 };
  }

  return sequence();
}
