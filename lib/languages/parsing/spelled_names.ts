/** The names that were read from one file. Whichever of them the facts do not hold in the end becomes a mention. */

import { type Expr, type ExprOf, lastName, spelledChildrenOf } from "../expr.ts";
import { type CodeFacts, isPlainLocal, type Mention } from "../facts.ts";
import type { Node } from "./tree/node.ts";

type Name = ExprOf<"name" | "member">;
type Stretch = Pick<Node, "startIndex" | "endIndex">;

export class SpelledNames {
  /** For each offset, 1 if it is part of a name that is linked or declared. Any other word is only text. */
  readonly accounted: Uint8Array;
  readonly #names: Name[] = [];
  readonly #within: (number | undefined)[] = [];
  readonly #offsets: number[] = [];
  readonly #aside = new Set<Expr>();
  readonly #withdrawn = new Set<Expr>();

  constructor(length: number) {
    this.accounted = new Uint8Array(length);
  }

  /** Notes a use, whose name `node` spells. */
  add(name: Name, node: Stretch, within: number | undefined): void {
    this.account(node);
    this.#names.push(name);
    this.#within.push(within);
    this.#offsets.push(node.startIndex);
  }

  /** Notes that `node` is no use, or one that is linked in another way. */
  account({ startIndex, endIndex }: Stretch): void {
    for (let offset = startIndex; offset < endIndex; offset++) this.accounted[offset] = 1;
  }

  /** Whether the name that `node` ends in has been read. */
  has(node: Node): boolean {
    return this.accounted[node.endIndex - 1] === 1;
  }

  /** Notes a value that nothing is inferred from, so it does not matter which assignment reaches it. */
  aside(value: Expr): void {
    if (value.is === "name") this.#aside.add(value);
  }

  /** Takes back a use that has turned out to be an import. */
  withdraw(name: Expr): void {
    this.#withdrawn.add(name);
  }

  isAside(name: Expr): boolean {
    return this.#aside.has(name);
  }

  /** The uses that stand nowhere in the facts. Call it once names are tied to their locals. */
  missingFrom(facts: CodeFacts): Mention[] {
    const held = new HeldNames(facts), missing: Mention[] = [];
    // A target may have been translated more than once, so it is known by its offset.
    const targets = new Set(facts.mentions.flatMap(({ value, role }) => role ? value : []));
    const written = new Set(this.#offsets.filter((_, index) => targets.has(this.#names[index])));
    // A member is made after what it is a member of, and holds that.
    for (let index = this.#names.length - 1; index >= 0; index--) {
      const name = this.#names[index];
      if (written.has(this.#offsets[index]) || isPlainLocal(name, facts) || held.has(name)) continue;
      if (this.#withdrawn.has(name)) continue;
      held.add(name);
      missing.push({ value: name, within: this.#within[index] });
    }
    return missing.reverse();
  }
}

/** Visitors copy expressions, so these go by their line and spelling. */
class HeldNames {
  readonly #byLine: Name[][] = [];

  constructor(private readonly facts: CodeFacts) {
    const { definitions, exports, addedBases, locals, functions, calls, mentions, throws } = facts;
    for (const { owner, type, value, bases, decorators } of definitions) {
      this.#addAll([owner, type, value], decorators, bases?.map((base) => base.type));
    }
    for (const { owner, type } of addedBases ?? []) this.#addAll([owner, type]);
    for (const { type, fallback, values, decorators, isImplied } of locals) {
      if (!isImplied) this.#addAll([type, fallback], values, decorators);
    }
    for (const { returns, results } of functions) this.#addAll([returns], results);
    for (const { callee, args, named } of calls) this.#addAll([callee], args, named?.map(([, value]) => value));
    for (const { value } of [...exports, ...throws ?? []]) this.add(value);
    // A write does not stand for a read of the same name on its line.
    for (const { value, role } of mentions) this.#addAll(role ? spelledChildrenOf(value) : [value]);
  }

  add(expr: Expr): void {
    if ((expr.is === "name" || expr.is === "member") && !isPlainLocal(expr, this.facts) && !this.has(expr)) {
      (this.#byLine[expr.line] ??= []).push(expr);
    }
    for (const child of spelledChildrenOf(expr)) this.add(child);
  }

  has(name: Name): boolean {
    return this.#byLine[name.line]?.some((other) => other.name === name.name && hasSameOwner(name, other)) ?? false;
  }

  #addAll(...lists: (readonly (Expr | undefined)[] | undefined)[]): void {
    for (const list of lists) if (list) { for (const expr of list) if (expr) this.add(expr); }
  }
}

function hasSameOwner(a: Name, b: Name): boolean {
  if (a.is === "name" || b.is === "name") return a.is === b.is;
  if (a.of.is === "call" && b.of.is === "call") return a.of.index === b.of.index;
  return a.of.is === b.of.is && lastName(a.of) === lastName(b.of);
}
