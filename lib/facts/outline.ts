/**
 * Splits the facts of a source file into its outline, which is all that linking another file can come to, and its body.
 * An edit that leaves the outline alone therefore concerns no other file.
 */

import { childrenOf, type Expr } from "../languages/expr.ts";
import type { CodeFacts, FunctionFacts, Local } from "../languages/facts.ts";

/**
 * Definitions, imports and exports, with the locals, functions and calls that their expressions lead to. Those keep
 * their indexes, so the three lists have gaps. A function whose result type is declared has no `results`, and a
 * parameter that no expression names has no `values`.
 */
export type Outline = CodeFacts;

/** What an outline leaves out or shortens. Its lists have gaps where the outline's entry is whole. */
export type Body = Pick<
  CodeFacts,
  Entries | "mentions" | "operations" | "namedUses" | "givenNames" | "schemaChanges" | "throws" | "concurrency"
>;

type Entries = "locals" | "functions" | "calls";

export function splitCode(code: CodeFacts): { outline: Outline; body: Body } {
  const { mentions, operations, namedUses, givenNames, schemaChanges, throws, concurrency, ...declared } = code;
  const reached = new Reach(code).fromDeclarations();
  const rest = <Entry>(all: Entry[], kept: Entry[]) =>
    all.map((entry, index) => (entry === kept[index] ? undefined : entry) as Entry);
  return {
    outline: { ...declared, ...reached, mentions: [] },
    body: {
      locals: rest(code.locals, reached.locals),
      functions: rest(code.functions, reached.functions),
      calls: rest(code.calls, reached.calls),
      mentions,
      operations,
      namedUses,
      givenNames,
      schemaChanges,
      throws,
      concurrency,
    },
  };
}

/** The facts that were split. They share the outline's objects, which the linker may have as keys. */
export function joinCode(outline: Outline, body: Body): CodeFacts {
  const filled = <Entry>(rest: Entry[], kept: Entry[]) => rest.map((entry, index) => entry ?? kept[index]);
  return {
    ...outline,
    ...body,
    locals: filled(body.locals, outline.locals),
    functions: filled(body.functions, outline.functions),
    calls: filled(body.calls, outline.calls),
  };
}

/** Follows expressions to the entries that they name. A chain of calls can be thousands long, so it does not recurse. */
class Reach {
  readonly #kept: Pick<CodeFacts, Entries>;
  readonly #pending: Expr[] = [];

  constructor(private readonly code: CodeFacts) {
    const { locals, functions, calls } = code;
    this.#kept = { locals: Array(locals.length), functions: Array(functions.length), calls: Array(calls.length) };
  }

  fromDeclarations(): Pick<CodeFacts, Entries> {
    const { definitions, exports, addedBases = [], locals } = this.code;
    for (const { owner, type, value, bases, decorators } of definitions) {
      this.#follow([owner, type, value], bases?.map((base) => base.type), decorators);
    }
    this.#follow(exports.map(({ value }) => value), addedBases.flatMap(({ owner, type }) => [owner, type]));
    locals.forEach(({ typeParameter }, index) => typeParameter === undefined || this.#keepLocal(index));
    for (let expr; (expr = this.#pending.pop());) this.#visit(expr);
    return this.#kept;
  }

  #follow(...lists: (readonly (Expr | undefined)[] | undefined)[]): void {
    for (const list of lists) if (list) { for (const expr of list) if (expr) this.#pending.push(expr); }
  }

  #visit(expr: Expr): void {
    switch (expr.is) {
      case "name":
        if (expr.local !== undefined) this.#keepLocal(expr.local);
        return expr.receivers?.forEach((index) => this.#keepLocal(index));
      case "call":
        return this.#keepCall(expr.index);
      case "argument":
        return this.#keepCall(expr.call);
      case "function":
        return this.#keepFunction(expr.index);
      case "parameter":
        return this.#keepFunction(expr.function);
      default:
        return this.#follow(childrenOf(expr));
    }
  }

  #keepLocal(index: number): void {
    const local = this.code.locals[index];
    if (this.#kept.locals[index] === local) return;
    this.#kept.locals[index] = local;
    this.#follow([local.type, local.fallback], local.values, local.decorators);
  }

  #keepParameter(index: number): void {
    if (this.#kept.locals[index]) return;
    const local = this.code.locals[index];
    this.#kept.locals[index] = asDeclared(local);
    this.#follow([local.type, local.fallback]);
  }

  #keepCall(index: number): void {
    if (this.#kept.calls[index]) return;
    const { callee, args, typeArguments, named } = this.#kept.calls[index] = this.code.calls[index];
    this.#follow([callee], args, typeArguments, named?.map(([, value]) => value));
  }

  #keepFunction(index: number): void {
    if (this.#kept.functions[index]) return;
    const kept = this.#kept.functions[index] = withoutNeedlessResults(this.code.functions[index]);
    for (const parameter of kept.parameters) this.#keepParameter(parameter);
    if (kept.receiver !== undefined) this.#keepParameter(kept.receiver);
    this.#follow([kept.returns, kept.expected], kept.results);
    kept.overloads?.forEach((overload) => this.#keepFunction(overload));
  }
}

/** A parameter without what its function does to it. */
function asDeclared(local: Local): Local {
  const isUntouched = local.values.length === 0 && !local.isReassigned && !local.branches && !local.decorators;
  return isUntouched
    ? local
    : { ...local, values: [], isReassigned: undefined, branches: undefined, decorators: undefined };
}

function withoutNeedlessResults(facts: FunctionFacts): FunctionFacts {
  return facts.returns && facts.results.length > 0 ? { ...facts, results: [] } : facts;
}
