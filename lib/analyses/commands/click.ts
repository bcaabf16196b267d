/** Python's click, whose commands are decorated functions. */

import { citeLine } from "../../base/cite.ts";
import { childrenOf, type Expr, lastName } from "../../languages/expr.ts";
import { citeSymbol } from "../../link/graph.ts";
import type { LinkedSymbol } from "../../link/units.ts";
import { type Site, siteOf } from "../../link/values.ts";
import { calling, importing } from "../analysis.ts";
import { argumentOf, callsIn, citeCall, isTrue, keywordOf, type PlacedCall } from "../calls.ts";
import type { ValueTracer } from "../value_tracer.ts";
import { type Draft, draftAt, type Framework, helpFrom, kebabCase, nameFrom } from "./draft.ts";
import type { CliFlag } from "./types.ts";

const DECORATOR = /^(?:rich_|async)?click\.(command|group|option|argument)$/;
const GROUP_CLASS = /^(?:rich_|async)?click\.(?:Rich)?Group$|^flask\.cli\.(?:App|Flask)Group$/;
/** Flask adds the commands of an application or blueprint to its own program. */
const FLASK_GROUP = /^flask\.\w+\(\)\.cli$/;
const MOST_HELPERS = 10;

class Commands {
  readonly drafts = new Map<LinkedSymbol | "flask", Draft>();

  constructor(private readonly tracer: ValueTracer) {}

  /** The command that a function or variable is, if any. */
  of(symbol: LinkedSymbol): Draft | undefined {
    if (this.drafts.has(symbol)) return this.drafts.get(symbol);
    const command = draftAt(citeSymbol(symbol));
    this.drafts.set(symbol, command);
    if (this.#readDecorators(command, symbol) || this.#readGroupObject(command, symbol)) return command;
    this.drafts.delete(symbol);
  }

  named(expr: Expr, site: Site): Draft | undefined {
    if (FLASK_GROUP.test(this.tracer.outsideName(expr, site) ?? "") && "line" in expr) {
      const cite = citeLine(site.unit.path, expr.line);
      if (!this.drafts.has("flask")) this.drafts.set("flask", draftAt(cite, "flask"));
      return this.drafts.get("flask");
    }
    const symbol = this.tracer.symbolNamed(expr, site) ?? this.#onlyInstance(expr, site);
    return symbol && this.of(symbol);
  }

  /** For `self` in a group's own class, the one variable of that file that holds such a group. */
  #onlyInstance(expr: Expr, site: Site): LinkedSymbol | undefined {
    const { origins, evaluator } = this.tracer;
    if (origins.follow(expr, site).expr.is !== "self") return undefined;
    const type = evaluator.enclosingType(site);
    const holders = site.unit.symbols.filter(({ definition: { value, within } }) =>
      within === undefined && value?.is === "call" &&
      this.tracer.symbolNamed(site.unit.facts.calls[value.index].callee, { unit: site.unit }) === type
    );
    return holders.length === 1 ? holders[0] : undefined;
  }

  #readDecorators(command: Draft, symbol: LinkedSymbol): boolean {
    const { tracer } = this;
    const decorators = tracer.decoratorsOf(symbol);
    const declaring = decorators.find(({ call: { callee }, site, name = "" }) => {
      if (!/^(?:command|group)$/.test(lastName(callee) ?? "")) return false;
      const parent = callee.is === "member" ? this.named(callee.of, site) : undefined;
      parent?.children.push(command);
      return parent !== undefined || DECORATOR.test(name);
    });
    if (!declaring) return false;
    const word = argumentOf(declaring.call, 0, "name");
    command.word = word ? nameFrom(word, declaring.site, tracer) : defaultWord(symbol);
    command.isWordImplied = !word;
    command.help = helpOf(declaring, tracer) ?? symbol.doc;
    command.handler = symbol;
    command.flags = decorators.flatMap((decorator) => flagsOf(decorator, tracer));
    return true;
  }

  /** `cli = click.Group("name")` */
  #readGroupObject(command: Draft, symbol: LinkedSymbol): boolean {
    const { tracer } = this;
    const { value } = symbol.definition;
    const made = value?.is === "call" ? tracer.origins.callBehind(value, siteOf(symbol)) : undefined;
    if (!made || !tracer.outsideTypes(made).some((name) => GROUP_CLASS.test(name))) return false;
    command.word = tracer.origins.text(argumentOf(made.call, 0, "name"), made.site);
    command.help = helpOf(made, tracer);
    return true;
  }
}

/** Click drops these endings since its version 8.2. */
function defaultWord({ name }: LinkedSymbol): string {
  return kebabCase(name.toLowerCase()).replace(/-(?:command|cmd|group|grp)$/, "");
}

function helpOf({ call, site }: PlacedCall, tracer: ValueTracer): string | undefined {
  return helpFrom(keywordOf(call, "short_help") ?? keywordOf(call, "help"), site, tracer);
}

/** The flag that a decorator declares. One of the project's own declares those in it, and in all that it draws on. */
function flagsOf(decorator: PlacedCall, tracer: ValueTracer): CliFlag[] {
  const symbol = tracer.symbolNamed(decorator.call.callee, decorator.site);
  const calls = symbol ? [] : [decorator];
  const helpers = new Set(symbol && [symbol]);
  for (const helper of helpers) {
    const own = helper.unit.body.calls.filter(({ within }) => within === helper.index);
    for (const call of own) {
      const site = siteOf(helper);
      calls.push({ call, site });
      for (const used of [call.callee, ...call.args].flatMap(withParts)) {
        const next = used.is === "name" && helpers.size < MOST_HELPERS ? tracer.symbolNamed(used, site) : undefined;
        if (next) helpers.add(next);
      }
    }
  }
  return calls.flatMap((placed) => flagOf(placed, tracer) ?? []);
}

function withParts(expr: Expr): Expr[] {
  return [expr, ...childrenOf(expr).flatMap(withParts)];
}

function flagOf(placed: PlacedCall, tracer: ValueTracer): CliFlag | undefined {
  const { call, site } = placed;
  const kind = DECORATOR.exec(tracer.outsideName(call.callee, site) ?? "")?.[1];
  if (kind !== "option" && kind !== "argument") return undefined;
  const declared = call.args.flatMap((name) => nameFrom(name, site, tracer).split("/")).map((name) => name.trim());
  const stated = keywordOf(call, "required");
  const isNeeded = kind === "argument" && !keywordOf(call, "default") && !keywordOf(call, "nargs");
  return {
    // A name without a dash only tells an option which parameter it fills.
    names: kind === "option" ? declared.filter((name) => /^\W/.test(name)) : declared,
    help: helpOf(placed, tracer),
    required: (stated ? isTrue(stated) : isNeeded) || undefined,
    cite: citeCall(placed),
  };
}

const LIBRARY = importing(/^(?:rich_|async)?click$|^flask$/);
const isAddition = (name: string) => name === "add_command";
const ADDING = calling("add_command", isAddition);

export const click: Framework = {
  name: "click",
  traits: [LIBRARY, ADDING],
  find(tracer) {
    const units = tracer.unitsUsing(LIBRARY);
    const commands = new Commands(tracer);
    for (const symbol of units.flatMap(({ symbols }) => symbols)) if (symbol.definition.decorators) commands.of(symbol);
    const additions = tracer.candidatesUsing(LIBRARY, ADDING).flatMap((unit) => callsIn(unit, isAddition));
    for (const { call, site } of additions) {
      const child = call.args.length > 0 ? commands.named(call.args[0], site) : undefined;
      if (!child || call.callee.is !== "member") continue;
      child.word = tracer.origins.text(argumentOf(call, 1, "name"), site) ?? child.word;
      commands.named(call.callee.of, site)?.children.push(child);
    }
    return [...commands.drafts.values()];
  },
};
