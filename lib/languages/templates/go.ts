/** The templates of Go's `text/template` and `html/template`. Each block that `define` names is an export. */

import { type Expr, type Field, UNKNOWN } from "../expr.ts";
import type { CodeFacts } from "../facts.ts";
import { DOT, INCLUDE_ONLY } from "./family.ts";
import { stretchesIn } from "./stretches.ts";
import { TemplateFacts } from "./template_facts.ts";
import { constantIn, type Token, Tokens } from "./tokens.ts";

const TOKEN = /"(?:[^"\\]|\\.)*"|`[^`]*`|[.$]?[\p{L}\d_]+|:=|\S/gu;
const FIELD = /^\.[\p{L}_]/u;
const COMMENT = /^-?\s*\/\*/;
const LONGEST_CHAIN = 16;

export function scanGo(path: string, source: string): CodeFacts {
  const template = new GoTemplate(new TemplateFacts(path, source, "Go"));
  for (const { start, end, from, code } of stretchesIn(source, /\{\{/g, () => "}}")) {
    const tokens = new Tokens(code.replace(/^-|-$/g, " "), from, TOKEN);
    template.file.hole(start, end, COMMENT.test(code) ? undefined : template.readAction(tokens));
  }
  return template.file.finish();
}

class GoTemplate {
  /** The names of the blocks that are being defined, the innermost last. */
  readonly #defining: string[] = [];

  constructor(readonly file: TemplateFacts) {}

  /** Gives what the action prints. */
  readAction(tokens: Tokens): Expr | undefined {
    const { file } = this, keyword = tokens.peek();
    if (!/^(?:if|with|range|else|end|define|block|template)$/.test(keyword)) return this.#statement(tokens);
    const { offset } = tokens.take();
    if (keyword === "end") {
      if (file.innermostTag === "define") this.#defining.pop();
      file.close();
    } else if (keyword === "else") {
      file.close();
      if (tokens.peek() === "") file.open(keyword);
      else this.readAction(tokens);
    } else if (keyword === "if" || keyword === "with" || keyword === "range") this.#openControl(keyword, tokens);
    else {
      const name = constantIn(tokens.take()) ?? UNKNOWN;
      if (keyword !== "define") file.callNamed(INCLUDE_ONLY, offset, [name, this.#pipeline(tokens)]);
      if (keyword !== "template") this.#define(name.is === "text" ? name.value : "", offset);
    }
  }

  #define(name: string, offset: number): void {
    this.file.code.exports.push({ name, value: UNKNOWN, line: this.file.lineAt(offset) });
    this.#defining.push(name);
    this.file.open("define");
  }

  #openControl(keyword: string, tokens: Tokens): void {
    const { file } = this, names = declaredBy(tokens), of = this.#pipeline(tokens);
    const value: Expr = keyword === "range" ? { is: "element", of } : of;
    file.open(keyword);
    if (keyword === "if") file.mention(value);
    else file.declare(DOT, value);
    names.forEach((name, position) => file.declare(name, position === names.length - 1 ? value : UNKNOWN));
  }

  #statement(tokens: Tokens): Expr | undefined {
    const isAssignment = tokens.peek(1) === "=", [name] = declaredBy(tokens), value = this.#pipeline(tokens);
    if (name === undefined) return value;
    const { local } = this.file.name(name, 0);
    if (isAssignment && local !== undefined) this.file.code.locals[local].values.push(value);
    else this.file.declare(name, value);
  }

  #pipeline(tokens: Tokens): Expr {
    let value = this.#command(tokens, []);
    while (tokens.accept("|")) value = this.#command(tokens, [value]);
    return value;
  }

  /** A function or method with its arguments, or one value. What is `piped` in comes last. */
  #command(tokens: Tokens, piped: Expr[]): Expr {
    const { file } = this,
      isFunction = /^\p{L}/u.test(tokens.peek()) && !(tokens.isAdjacent(1) && FIELD.test(tokens.peek(1)));
    const called = isFunction ? tokens.take() : undefined, operands: Expr[] = [];
    while (!["", "|", ")"].includes(tokens.peek())) operands.push(this.#operand(tokens));
    const all = [...operands, ...piped];
    if (called) return this.#call(called, all);
    const [first = UNKNOWN, ...args] = all;
    return args.length > 0 && first.is === "member" ? file.call(first, args) : first;
  }

  #call({ text: name, offset }: Token, args: Expr[]): Expr {
    if (name === "route") this.file.nameRoute(args[0], offset);
    if (name === "index" && args.length === 2) return { is: "element", of: args[0], key: args[1] };
    const result = this.file.callNamed(name, offset, name === "dict" ? [] : args);
    return name === "dict" ? { is: "record", fields: pairsIn(args) } : result;
  }

  #operand(tokens: Tokens): Expr {
    const token = tokens.take();
    let value = this.#primary(token, tokens);
    for (let length = 0; length < LONGEST_CHAIN && tokens.isAdjacent() && FIELD.test(tokens.peek()); length++) {
      value = this.#field(value, tokens.take());
    }
    return value;
  }

  #primary(token: Token, tokens: Tokens): Expr {
    const { file } = this, { text, offset } = token;
    if (text === "(") {
      const inner = this.#pipeline(tokens);
      tokens.accept(")");
      return inner;
    }
    if (text === DOT) return this.#dot(offset);
    if (text === "$") return this.#data(offset);
    if (FIELD.test(text)) return this.#field(this.#dot(offset), token);
    if (text.startsWith("$")) return file.name(text, offset);
    return constantIn(token) ?? (/^\p{L}/u.test(text) ? this.#call(token, []) : UNKNOWN);
  }

  #field(of: Expr, { text, offset }: Token): Expr {
    return this.file.member(of, text.slice(1), offset);
  }

  #dot(offset: number): Expr {
    const moved = this.file.name(DOT, offset);
    return moved.local === undefined ? this.#data(offset) : moved;
  }

  #data(offset: number): Expr {
    return { is: "name", name: DOT + (this.#defining.at(-1) ?? ""), line: this.file.lineAt(offset) };
  }
}

/** The variables of `$a :=` or `$a, $b :=`, which are then taken. */
function declaredBy(tokens: Tokens): string[] {
  const count = tokens.peek(1) === "," ? 2 : 1;
  if (!tokens.peek().startsWith("$") || !/^:?=$/.test(tokens.peek(2 * count - 1))) return [];
  return Array.from({ length: count }, () => [tokens.take(), tokens.take()][0].text);
}

function pairsIn(args: readonly Expr[]): Field[] {
  return args.flatMap((key, at): Field[] =>
    at % 2 === 0 && key.is === "text" ? [[key.value, args[at + 1] ?? UNKNOWN]] : []
  );
}
