/** What an expression refers to, as analyses ask it. It reads only outlines, so it serves the analysis of one file. */

import { firstOf, memoize } from "../base/collections.ts";
import type { Snapshot } from "../files/types.ts";
import { childrenOf, type Expr, lastName } from "../languages/expr.ts";
import type { Evaluator } from "../link/evaluator.ts";
import type { OutlineIndex } from "../link/outline_index.ts";
import type { LinkedSymbol, Unit } from "../link/units.ts";
import { instanceOf, type Site, siteOf } from "../link/values.ts";
import type { PlacedCall } from "./calls.ts";
import { Origins } from "./origins.ts";

export class Lookup {
  readonly index: OutlineIndex;
  readonly origins: Origins;
  readonly snapshot: Snapshot;

  constructor(readonly evaluator: Evaluator) {
    this.index = evaluator.index;
    this.origins = new Origins(evaluator);
    this.snapshot = this.index.source.snapshot;
  }

  /** Whether a file, or one line of it, belongs to a test or an example. */
  isSample(path: string, line?: number): boolean {
    if (line !== undefined && this.index.units.get(path)?.isInTestItem(line)) return true;
    const role = this.snapshot.files.get(path)?.role;
    return role === "test" || role === "example";
  }

  languageOf({ path }: Unit): string {
    return this.snapshot.files.get(path)!.language!;
  }

  /** The distinct names that the callees of a file end in. */
  readonly calleeNamesIn = memoize((unit: Unit): string[] => [
    ...new Set(unit.body.calls.map(({ callee }) => lastName(callee) ?? "")),
  ]);

  /** The way to the outside thing that `expr` is, with dots between its parts whatever the language. */
  outsideName(expr: Expr, site: Site): string | undefined {
    const name = this.origins.externalName(expr, site);
    return name && dotted(name);
  }

  /** The outside classes that a type derives from, however indirectly. */
  outsideBases(type: LinkedSymbol): string[] {
    return this.evaluator.members.lineage(instanceOf(type))
      .flatMap((base) => base.is === "external" ? dotted(base.name).replace(/\(\)$/, "") : []);
  }

  /** The outside function or class that a call calls; for a class of the codebase, those that it derives from. */
  outsideTypes({ call: { callee }, site }: PlacedCall): string[] {
    const type = this.symbolNamed(callee, site);
    return type?.definition.bases ? this.outsideBases(type) : [this.outsideName(callee, site) ?? ""];
  }

  /** A type and its ancestors in the codebase, the nearest first. */
  ancestry(type: LinkedSymbol): LinkedSymbol[] {
    return this.evaluator.members.lineage(instanceOf(type))
      .flatMap((base) => base.is === "instance" ? base.of : []);
  }

  /** The definition that `expr` names. */
  symbolNamed(expr: Expr, site: Site): LinkedSymbol | undefined {
    const denoted = this.evaluator.denote(expr, site);
    return denoted.is === "symbols" ? denoted.group[0] : undefined;
  }

  /** The type of the codebase that a field's type is about, as `Item` is in `List<Item>`. */
  typeHeldBy(field: LinkedSymbol, type = field.definition.type): LinkedSymbol | undefined {
    if (!type) return undefined;
    const symbol = type.is === "name" || type.is === "member" ? this.symbolNamed(type, siteOf(field)) : undefined;
    return symbol ?? firstOf(childrenOf(type), (part) => this.typeHeldBy(field, part));
  }

  /** The decorators of a definition as calls, with the outside name of each. A bare one has no arguments. */
  decoratorsOf(symbol: LinkedSymbol): (PlacedCall & { name?: string })[] {
    const site = siteOf(symbol);
    return (symbol.definition.decorators ?? []).map((callee) => {
      const line = "line" in callee ? callee.line : symbol.start;
      const call = callee.is === "call" ? site.unit.facts.calls[callee.index] : undefined;
      return {
        call: call ?? { callee, args: [], start: line, end: line },
        site,
        name: this.outsideName(call?.callee ?? callee, site),
      };
    });
  }
}

function dotted(name: string): string {
  return name.replace(/^node:|^\\|^::/, "").replace(/::|\\/g, ".");
}
