/** The configuration of a JavaScript tool is a program. This reads the options and paths in it, and runs nothing. */

import { folderOf, joinPath } from "../../base/paths.ts";
import { childrenOf, type Expr, type Field, lastName, SPREAD } from "../expr.ts";
import type { Call, CodeFacts } from "../facts.ts";

const DEEPEST_VALUE = 12;
/** Stands for the root of the codebase at the start of a path. */
const ROOT = "\0";
const SAME_PATH = /^(?:fileURLToPath|normalizePath|normalize|realpathSync|slash)$/;

export class Configuration {
  /** `home` is the folder that the tool is run in. */
  constructor(readonly path: string, readonly home: string, readonly facts: CodeFacts) {}

  /** The values of all options of a name, however deep they stand. */
  options(name: string): Expr[] {
    const { definitions, locals, functions, calls, mentions } = this.facts;
    const pending = [
      ...[...definitions, ...mentions].flatMap(({ value }) => value ?? []),
      ...locals.flatMap(({ values, isImplied }) => isImplied ? [] : values),
      ...functions.flatMap(({ results }) => results),
      ...calls.flatMap(({ args }) => args),
    ];
    const found: Expr[] = [];
    for (const expr of pending) {
      if (expr.is === "record") found.push(...expr.fields.flatMap(([key, value]) => key === name ? value : []));
      pending.push(...childrenOf(expr));
    }
    return found;
  }

  /** The object that the file exports, as it is or through a function such as `defineConfig`. */
  get exported(): Expr | undefined {
    const [value] = this.facts.exports.map((it) => this.follow(it.value));
    return value?.is === "call" ? this.facts.calls[value.index].args[0] : value;
  }

  /** What a constant was given. */
  follow(expr: Expr, depth = 0): Expr {
    if (expr.is !== "name" || depth > DEEPEST_VALUE) return expr;
    const value = expr.local === undefined
      ? this.facts.definitions.find(({ name, within }) => within === undefined && name === expr.name)?.value
      : this.facts.locals[expr.local].values[0];
    return value ? this.follow(value, depth + 1) : expr;
  }

  fields(expr: Expr | undefined, depth = 0): Field[] {
    const record = expr && depth < 3 ? this.follow(expr) : undefined;
    if (record?.is !== "record") return [];
    return record.fields.flatMap((field) => field[0] === SPREAD ? this.fields(field[1], depth + 1) : [field]);
  }

  field(expr: Expr | undefined, name: string): Expr | undefined {
    return this.fields(expr).findLast(([key]) => key === name)?.[1];
  }

  /** The items of a list. Any other value is a list of one. */
  items(expr: Expr | undefined): Expr[] {
    const value = expr && this.follow(expr);
    return value?.is === "list" ? value.items : value ? [value] : [];
  }

  text(expr: Expr | undefined): string | undefined {
    const value = expr && this.follow(expr);
    return value?.is === "text" ? value.value : undefined;
  }

  /** The path that a value is, from the root of the codebase. A relative one starts at `from`. */
  pathOf(expr: Expr | undefined, from = this.home): string | undefined {
    const written = expr && this.#written(expr, [], 0);
    return written === undefined ? undefined : resolved([written], from).slice(ROOT.length + 1);
  }

  /** `given` holds the arguments of the helper that `written` stands in. */
  #written(written: Expr, given: readonly (string | undefined)[], depth: number): string | undefined {
    if (depth > DEEPEST_VALUE) return undefined;
    const expr = this.follow(written), inner = (part: Expr) => this.#written(part, given, depth + 1);
    switch (expr.is) {
      case "text":
        return expr.value;
      case "concat":
        return allKnown(expr.parts.map(inner))?.join("");
      case "parameter":
        return given[expr.position];
      case "name":
      case "member":
        if (/^(?:__)?dirname$/.test(expr.name)) return `${ROOT}/${folderOf(this.path)}`;
        if (/^(?:(?:__)?filename|url)$/.test(expr.name)) return `${ROOT}/${this.path}`;
        return expr.is === "member" && expr.name === "pathname" ? inner(expr.of) : undefined;
      case "call": {
        const call = this.facts.calls[expr.index];
        return this.#result(call, call.args.map(inner), depth);
      }
    }
  }

  #result({ callee }: Call, given: (string | undefined)[], depth: number): string | undefined {
    const helper = this.follow(callee);
    if (helper.is === "function") {
      const { results } = this.facts.functions[helper.index];
      return results.length === 1 ? this.#written(results[0], given, depth + 1) : undefined;
    }
    const name = lastName(callee) ?? "", args = allKnown(given);
    if (!args) return undefined;
    if (name === "join") return args.join("/");
    if (name === "resolve") return resolved(args, this.home);
    if (name === "cwd") return resolved([], this.home);
    if (name === "dirname" && args.length === 1) return folderOf(args[0]);
    if (name === "URL" && args.length === 2) return `${folderOf(args[1])}/${args[0]}`;
    return SAME_PATH.test(name) ? args[0] : undefined;
  }
}

function allKnown(parts: (string | undefined)[]): string[] | undefined {
  return parts.every((part) => part !== undefined) ? parts : undefined;
}

/** As `path.resolve` does it. */
function resolved(parts: readonly string[], from: string): string {
  const whole = [ROOT, from, ...parts].join("/");
  return `${ROOT}/${joinPath(whole.slice(whole.lastIndexOf(ROOT) + ROOT.length))}`;
}
