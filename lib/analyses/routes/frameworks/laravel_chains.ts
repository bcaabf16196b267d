import type { Invocation, Term } from "../term.ts";

/** The calls of one statement, as `Route::prefix(…)->group(…)`, from first to last. */
export class Chain {
  constructor(readonly links: readonly Invocation[]) {}

  /** What the links of this name are given, and the entry of that name in any array of options. */
  attribute(name: string): Term[] {
    return this.links.flatMap((link) =>
      link.name === name ? link.args : link.args.flatMap((arg) => arg.field(name) ?? [])
    );
  }

  /** What it adds to the names of its routes. */
  get name(): string {
    return ["as", "name"].flatMap((it) => this.attribute(it)).map(({ text }) => text).join("");
  }
}

/** The chains that these calls form. */
export function chainsIn(calls: readonly Invocation[]): Chain[] {
  const before = (call: Invocation) => call.receiver?.expr.is === "call" ? call.receiver.call : undefined;
  const continued = new Set(calls.map((call) => before(call)?.facts));
  return calls.filter(({ facts }) => !continued.has(facts)).map((last) => {
    const links = [last];
    for (let link = before(last); link; link = before(link)) links.unshift(link);
    return new Chain(links);
  });
}
